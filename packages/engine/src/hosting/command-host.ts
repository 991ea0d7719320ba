import type { ShellCommand } from "@awf/core";
import type { CommandPurpose } from "@awf/core/internal";
import type { CommandEnd } from "@awf/harness/internal";
import type { SandboxOf } from "./confinement-host.ts";

export interface CommandRequest {
  /** The id that the command's entries have. */
  readonly id: string;
  readonly purpose: CommandPurpose;
  readonly command: ShellCommand;
  /** An absolute path. */
  readonly cwd: string;
  /** Changes to awf's own environment. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly input?: string;
  readonly timeoutMs?: number;
  /** The agent whose work the command checks. */
  readonly agent?: string;
  /** The sandbox in which the command must run. */
  readonly confined?: SandboxOf;
  /** Aborts when the command's scope ends. */
  readonly signal: AbortSignal;
}

export interface CommandHost {
  /** The file that will hold the command's whole output, relative to the run's folder. */
  outputOf(request: CommandRequest): string | undefined;
  /** Resolves however the command ends, and soon after `signal` aborts. */
  run(request: CommandRequest): Promise<CommandEnd>;
}
