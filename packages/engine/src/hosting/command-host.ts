import type { ShellCommand } from "@awf/core";
import type { CommandPurpose } from "@awf/core/internal";
import type { CommandEnd } from "@awf/harness/internal";
import type { SandboxOf } from "./confinement-host.ts";

export interface CommandRequest {
  /** As in its entries. */
  readonly id: string;
  readonly purpose: CommandPurpose;
  readonly command: ShellCommand;
  /** Absolute. */
  readonly cwd: string;
  /** Changes to awf's own environment. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly input?: string;
  readonly timeoutMs?: number;
  /** The agent whose work it checks. */
  readonly agent?: string;
  /** It must run in this sandbox. */
  readonly confined?: SandboxOf;
  /** Its scope's. */
  readonly signal: AbortSignal;
}

export interface CommandHost {
  /** The file that will hold its whole output, relative to the run's folder. */
  outputOf(request: CommandRequest): string | undefined;
  /** Resolves however the command ends, and soon after `signal` aborts. */
  run(request: CommandRequest): Promise<CommandEnd>;
}
