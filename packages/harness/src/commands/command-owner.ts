import type { Environment } from "../contract.ts";
import { withoutCallerMarkers } from "../processes/caller-markers.ts";
import { endTreesOf, ProcessTrees, type TreesOptions } from "../processes/trees.ts";
import { Capture, type CommandOutput } from "./capture.ts";
import { CommandTree } from "./command-tree.ts";
import { startFailure } from "./start-failure.ts";
import { type ProcessStart, startProcess } from "./start-process.ts";

export interface OwnedCommand extends ProcessStart {
  /** Gets all that it prints. */
  readonly file?: string;
  /** Ends its tree, with a `reason` that is text or an error. */
  readonly signal: AbortSignal;
  /** What it leaves in the background runs until this aborts. Without it, that ends at once. */
  readonly lingersUntil?: AbortSignal;
}

export interface CommandEnd extends CommandOutput {
  readonly exitCode: number | null;
  /** Why it has no exit code, to follow its name in a sentence. `stderr` ends with this too. */
  readonly reason?: string;
  /** Why the file lacks some of its output. */
  readonly unsaved?: string;
}

const commandsOf = (token: string): TreesOptions => ({ token: `commands of ${token}` });
const helpersOf = (token: string): TreesOptions => ({
  token: `helpers of ${token}`,
  sharesGroup: true,
});

/** Runs commands to their end. None of their processes outlives this one, even after `kill -9`. */
export class CommandOwner {
  readonly #commands: ProcessTrees;
  readonly #helpers: ProcessTrees;
  readonly #ending = new Set<Promise<void>>();

  constructor(token: string) {
    this.#commands = new ProcessTrees(commandsOf(token));
    this.#helpers = new ProcessTrees(helpersOf(token));
  }

  /** Ends what the owner with this token left running. Rejects if something will not end. */
  static async endThoseOf(token: string): Promise<void> {
    await Promise.all([endTreesOf(commandsOf(token)), endTreesOf(helpersOf(token))]);
  }

  /** `env` with a mark, so that a process which other code starts with it ends with `endAll`. */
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
    // A server whose scope has ended must let go of its port first.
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
