import type { Environment } from "../contract.ts";
import { withoutCallerMarkers } from "../processes/caller-markers.ts";
import { endTreesOf, ProcessTrees, type TreesOptions } from "../processes/trees.ts";
import { Capture, type CommandOutput } from "./capture.ts";
import { CommandTree } from "./command-tree.ts";
import { startFailure } from "./start-failure.ts";
import { type ProcessStart, startProcess } from "./start-process.ts";

export interface OwnedCommand extends ProcessStart {
  /** Receives the command's whole output. */
  readonly file?: string;
  /** Kills the command and its descendants. The abort's `reason` is text or an error. */
  readonly signal: AbortSignal;
  /**
   * Processes that the command leaves in the background run until this signal aborts. Without the
   * signal, they are killed when the command exits.
   */
  readonly lingersUntil?: AbortSignal;
}

export interface CommandEnd extends CommandOutput {
  readonly exitCode: number | null;
  /** Why there is no exit code, worded to follow the command's name. `stderr` ends with it too. */
  readonly reason?: string;
  /** Why the file lacks some of its output. */
  readonly unsaved?: string;
}

const commandsOf = (token: string): TreesOptions => ({ token: `commands of ${token}` });
const helpersOf = (token: string): TreesOptions => ({
  token: `helpers of ${token}`,
  sharesGroup: true,
});

/** Runs commands to completion. None of their processes outlives awf, even after `kill -9`. */
export class CommandOwner {
  readonly #commands: ProcessTrees;
  readonly #helpers: ProcessTrees;
  readonly #ending = new Set<Promise<void>>();

  constructor(token: string) {
    this.#commands = new ProcessTrees(commandsOf(token));
    this.#helpers = new ProcessTrees(helpersOf(token));
  }

  /** Kills what the owner with this token left running. Rejects if a process survives. */
  static async endThoseOf(token: string): Promise<void> {
    await Promise.all([endTreesOf(commandsOf(token)), endTreesOf(helpersOf(token))]);
  }

  /** Adds a mark to `env`, so that `endAll` also kills a process that other code starts with it. */
  marked(env: Environment): Environment {
    return { ...withoutCallerMarkers(env), ...this.#helpers.newMark().env };
  }

  /** Never rejects. */
  async run(command: OwnedCommand): Promise<CommandEnd> {
    const capture = new Capture(command.file);
    const { exitCode, reason } = await this.#run(command, capture).catch((error) => {
      capture.close();
      return { exitCode: null, reason: startFailure(command.command, command.cwd, error) };
    });
    const lastLine = reason && `awf: the command ${reason}`;
    return { exitCode, reason, ...capture.read(lastLine), unsaved: capture.unsaved };
  }

  async endAll(): Promise<void> {
    await Promise.all([this.#commands.endAll(), this.#helpers.endAll()]);
  }

  async #run(
    command: OwnedCommand,
    capture: Capture,
  ): Promise<Pick<CommandEnd, "exitCode" | "reason">> {
    const { signal, lingersUntil } = command;
    // Wait for the trees that are being killed: one may hold a port that this command needs.
    await Promise.all(this.#ending);
    if (signal.aborted || this.#commands.ended) throw new Error("its scope has ended");
    const { mark, env: marks } = this.#commands.newMark();
    const env = { ...withoutCallerMarkers(command.env), ...marks };
    const child = await startProcess({ ...command, env }, capture);

    const end = (): void => {
      const ending = tree.end().finally(() => this.#ending.delete(ending));
      this.#ending.add(ending);
    };
    const tree = new CommandTree(this.#commands, child, mark, () => {
      lingersUntil?.removeEventListener("abort", end);
      void child.stopReading().then(() => capture.close());
    });
    signal.addEventListener("abort", end);
    if (signal.aborted) end();
    const { code, killedBy } = await child.exited;
    const cut = signal.aborted;
    signal.removeEventListener("abort", end);

    if (cut || !lingersUntil || lingersUntil.aborted) await tree.end();
    else {
      lingersUntil.addEventListener("abort", end);
      void tree.linger();
    }
    await child.drained();
    if (cut) return { exitCode: null, reason: reasonOf(signal) };
    return { exitCode: code, reason: code === null ? `was killed by ${killedBy}` : undefined };
  }
}

function reasonOf({ reason }: AbortSignal): string {
  return reason instanceof Error ? `was ended, since ${reason.message}` : String(reason);
}
