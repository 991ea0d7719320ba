import { AwfError, messageOf, type SandboxSpec } from "@awf/core";
import { commitFolders, withoutRepositoryVariables } from "@awf/git/internal";
import type { Environment } from "@awf/harness";
import type { Invocation } from "@awf/harness/internal";

/** An agent's sandbox, as the record has it. Paths are absolute. */
export interface SandboxOf {
  readonly agent: string;
  readonly cwd: string;
  /** The top of the worktree that `cwd` is in. */
  readonly worktree?: string;
  /** Absent when the agent uses the run's sandbox settings. */
  readonly sandbox?: SandboxSpec;
  /** The names of awf's environment variables that the agent does not get. */
  readonly withheld?: readonly string[];
}

/** Applies the run's sandboxes to the commands that awf itself runs. Needs no open agent. */
export interface ConfinementHost {
  /** The run's folder. */
  readonly project: string;
  /** Rejects when the sandbox cannot be made. */
  enclose(
    owner: SandboxOf,
    start: {
      readonly cwd: string;
      readonly env: Environment;
      readonly gitFolders: readonly string[];
    },
  ): Promise<CommandSandbox>;
  /** As `Confinement.guarded`, for the worktree at this path. */
  guarded(owner: SandboxOf, worktree: string): Promise<string[]>;
  /** Resolves the symlinks in the part of `path` that exists. */
  realPath(path: string): string;
}

export interface CommandSandbox {
  /** Changes to the command's environment. */
  readonly env: Environment;
  wrap(command: Invocation): Invocation;
  /** Removes the sandbox's files. Call once the command has ended. Never rejects. */
  release(): Promise<void>;
}

interface Asked {
  readonly cwd: string;
  /** The variables that the workflow gave this command. */
  readonly env?: Environment;
  readonly confined?: SandboxOf;
}

/**
 * Wraps a command so that it runs in its sandbox, if it has one. Rejects if the sandbox cannot be
 * made.
 */
export async function inSandbox(
  host: ConfinementHost | undefined,
  own: Environment,
  plain: Invocation,
  { cwd, env: given, confined }: Asked,
): Promise<Invocation & Partial<Pick<CommandSandbox, "release">>> {
  if (!confined) return plain;
  const { agent, worktree, withheld = [] } = confined;
  try {
    if (!host) throw new Error("this host makes none.");
    const env = withoutRepositoryVariables(own);
    const gitFolders = worktree ? await commitFolders(worktree, { cwd: host.project, env }) : [];
    const sandbox = await host.enclose(confined, { cwd, env, gitFolders });
    // A command is no use without PATH, which is no secret.
    const removed = withheld.filter((name) => name !== "PATH").map((name) => [name, undefined]);
    const inside = { ...plain.env, ...Object.fromEntries(removed), ...sandbox.env, ...given };
    return { ...sandbox.wrap({ ...plain, env: inside }), release: sandbox.release };
  } catch (cause) {
    throw new AwfError(
      "sandbox",
      `A command in ${cwd} must run in the sandbox of ${agent}, which cannot be made: ${messageOf(cause)}`,
      { cause },
    );
  }
}
