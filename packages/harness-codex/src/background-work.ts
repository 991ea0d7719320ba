import type { SessionOptions } from "@awf/harness";
import { CommandWaits } from "@awf/harness/internal";

/** With its newer sub-agent tools, codex withholds the answer until the model calls one of them. */
const AGENT_ENDED = "A sub-agent has finished. If you lack its answer, call wait_agent.";

/** A `prompt` is to be sent, to continue the turn after some background work has ended. */
export type NextMove = "wait" | "end" | { readonly prompt: string };

/**
 * Tracks the sub-agents and commands that outlive the model's turn. When one ends, codex tells the
 * model in its next turn, but does not start that turn by itself.
 */
export class BackgroundWork {
  readonly #options: SessionOptions;
  readonly #waits: CommandWaits;
  /** Whether each sub-agent is at work, by its thread. */
  readonly #agents = new Map<string, boolean>();
  /** The commands that are not known to have exited. */
  readonly #commands = new Set<string>();
  /** Commands that were found to be gone before codex said that they had exited. */
  readonly #foundGone = new Set<string>();
  /**
   * Finished work that the model has not been told of. An entry with no `command` is a sub-agent.
   */
  #unreported: { readonly command?: string; inNextRequest?: boolean }[] = [];

  constructor(options: SessionOptions) {
    this.#options = options;
    this.#waits = new CommandWaits(options);
  }

  /** The report of a spawn can come after the sub-agent's own start, or even its end. */
  agentSpawned(thread: string): void {
    if (!this.#agents.has(thread)) this.agentStarted(thread);
  }

  agentStarted(thread: string): void {
    this.#agents.set(thread, true);
  }

  agentEnded(thread: string): void {
    if (this.#agents.get(thread) !== false) this.#unreported.push({});
    this.#agents.set(thread, false);
  }

  commandStarted(command: string): void {
    this.#commands.add(command);
  }

  commandExited(command: string): void {
    this.#commands.delete(command);
    this.#waits.forget(command);
    if (!this.#foundGone.delete(command)) this.#unreported.push({ command });
  }

  /** codex begins each request by telling the model which commands have exited. */
  turnStarted(): void {
    this.#unreported = this.#unreported.filter(({ command }) => command === undefined);
  }

  /**
   * The model learns of finished work in the next request, and not in the one under way at the
   * time.
   */
  requestFinished(): void {
    this.#unreported = this.#unreported.filter(({ inNextRequest }) => !inNextRequest);
    for (const each of this.#unreported) each.inNextRequest = true;
  }

  /**
   * Poll this once the model has ended its turn. `running` has the ids of the commands that still
   * run, as the model knows them.
   */
  nextMove(running: readonly string[]): NextMove {
    for (const command of this.#commands) {
      if (running.includes(command)) continue;
      this.commandExited(command);
      this.#foundGone.add(command);
    }
    const news = new Set(this.#unreported.splice(0).map(({ command }) => wordsFor(command)));
    if (news.size > 0) return { prompt: `${[...news].join(" ")} Go on with your task.` };
    for (const command of running) this.#commands.add(command);
    if (this.#waits.hasTimeLeft(running) || [...this.#agents.values()].includes(true)) {
      this.#options.onSignOfLife?.();
      return "wait";
    }
    if (running.length > 0) this.#waits.warnOfGivingUp("a command that codex left running");
    return "end";
  }
}

function wordsFor(command: string | undefined): string {
  return command === undefined ? AGENT_ENDED : `The command in session ${command} has exited.`;
}
