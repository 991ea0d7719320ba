import { relative, resolve } from "node:path";
import { type Clock, type Duration, messageOf, parseDuration, type ShellCommand } from "@awf/core";
import type { CommandPurpose } from "@awf/core/internal";
import type { ExecOptions, ExecResult } from "@awf/workflow";
import type { Restart } from "../attempt/restart.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { CommandHost, CommandRequest } from "../hosting/command-host.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import type { Checkpoints } from "./checkpoints.ts";
import type { Confinement } from "./confinement.ts";

export interface CommandCall extends Pick<ExecOptions, "env" | "input"> {
  readonly purpose: CommandPurpose;
  readonly command: ShellCommand;
  /** Absolute, or relative to the run's `cwd`. */
  readonly cwd: string;
  readonly timeout?: Duration;
  /** The step that the command is, or belongs to. */
  readonly step?: string;
  /** The agent whose work the command checks. */
  readonly agent?: string;
}

export interface RanCommand extends ExecResult {
  /** The end of both streams together. */
  readonly output: string;
  /** Why there is no exit code, as in "timed out after 5m". */
  readonly reason?: string;
}

interface CommandsDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly activity: Activity;
  readonly restart: Pick<Restart, "orUndone">;
  readonly host: CommandHost;
  readonly checkpoints: Pick<Checkpoints, "keyOf" | "saveBefore" | "save">;
  /** The run's working directory. */
  readonly cwd: string;
  readonly confinement: Pick<Confinement, "of">;
}

/** Runs commands, and records that they ran. Replay is left to the caller's step. */
export class Commands {
  readonly #deps: CommandsDeps;
  #count = 0;

  constructor(deps: CommandsDeps) {
    this.#deps = deps;
  }

  /**
   * Resolves however the command ends. If `scope` ends first, rejects once the command's processes
   * are gone.
   */
  async run(scope: Scope, call: CommandCall): Promise<RanCommand> {
    const { clock, writer, activity, host, checkpoints, confinement } = this.#deps;
    const { purpose, command, env, input, timeout, step, agent } = call;
    const signal = this.#deps.restart.orUndone(scope.signal, purpose === "exec" ? step : undefined);
    scope.checkDeadline();
    signal.throwIfAborted();
    const cwd = resolve(this.#deps.cwd, call.cwd);
    const request: CommandRequest = {
      ...{ purpose, command, cwd, env, input, agent, signal },
      id: `${writer.attempt}.c${++this.#count}`,
      timeoutMs: timeout === undefined ? undefined : parseDuration(timeout, "The timeout"),
      confined: confinement.of(cwd, agent),
    };
    const about = { id: request.id, purpose, command, output: host.outputOf(request) };
    const started = { ...about, step, agent, sandboxOf: request.confined?.agent };

    return activity.during("effect", async () => {
      // A set-up command is part of making its worktree, which is saved only once it is complete.
      const worktree = purpose === "setup" ? undefined : checkpoints.keyOf(cwd);
      if (worktree) await checkpoints.saveBefore(cwd, step);
      await writer.submitOrThrow({
        type: "command-started",
        worktree,
        ...started,
        cwd: relative(this.#deps.cwd, cwd) || ".",
      });
      const startedAt = clock.now();
      const ended = () =>
        ({ type: "command-ended", ...about, ms: clock.now() - startedAt }) as const;
      const { unsaved, ...end } = await host.run(request).catch((error) => {
        const reason = `could not start: ${messageOf(error)}`;
        writer.submitInBackground({ ...ended(), exitCode: null, reason });
        throw error;
      });
      const { exitCode, reason } = end;
      if (worktree) await checkpoints.save(cwd, { step, agent });
      await writer.submitOrThrow({ ...ended(), exitCode, reason, unsaved });
      if (exitCode === null) signal.throwIfAborted();
      return { ok: exitCode === 0, ...end };
    });
  }
}
