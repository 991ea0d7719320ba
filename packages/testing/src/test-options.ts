import type { Duration } from "@awf/core";
import type { ParticipantScripts } from "./participant-scripts.ts";
import type { Scripts } from "./scripts/entries.ts";
import type { UserScript } from "./user-script.ts";

export interface TestOptions<Args> extends Scripts {
  readonly args?: Args;
  /** `"test"` by default. */
  readonly id?: string;
  /** A participant with no script never answers. */
  readonly participants?: ParticipantScripts;
  /** The person at the prompt. Left out, nobody is there. */
  readonly user?: UserScript;
  /** Path to content, laid out in a temporary folder that becomes `wf.cwd`. */
  readonly files?: Readonly<Record<string, string>>;
  /** A folder of your own, in place of the temporary one. */
  readonly cwd?: string;
  /** The run's deadline. */
  readonly timeout?: Duration;
}

export const OPTIONS: readonly string[] = [
  "args",
  "id",
  "agents",
  "messages",
  "participants",
  "user",
  "files",
  "cwd",
  "timeout",
];
