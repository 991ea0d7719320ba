import type { SessionOptions } from "@awf/harness";
import { backgroundWaitMs } from "@awf/harness/internal";

/** With its newer tools for sub-agents, codex holds the answer back until the model has called one. */
const AGENT_ENDED = "A sub-agent has finished. If you lack its answer, call wait_agent.";

/** `prompt` takes the turn up again, since some of the work has ended. */
export type NextMove = "wait" | "end" | { readonly prompt: string };

/**
 * The sub-agents and commands that outlive the model's turn. When one ends, codex keeps the news
 * for the next turn, and does not start that turn itself.
 */
export class BackgroundWork {
  readonly #options: SessionOptions;
  readonly #commandWaitMs: number;
  /** Whether each sub-agent is at work, by its thread. */
  readonly #agents = new Map<string, boolean>();
  /** For each sub-agent that has ended, how many of the model's requests have finished since. */
  #news: number[] = [];
  /** When the first wait for each command began. */
  readonly #awaitedSince = new Map<string, number>();
  /** The commands that have been waited for since the model's last request. */
  #awaited: readonly string[] = [];

  constructor(options: SessionOptions) {
    this.#options = options;
    this.#commandWaitMs = backgroundWaitMs(options);
  }

  /** Word of a spawn can come after the sub-agent's own start, or even its end. */
  agentSpawned(thread: string): void {
    if (!this.#agents.has(thread)) this.agentStarted(thread);
  }

  agentStarted(thread: string): void {
    this.#agents.set(thread, true);
  }

  agentEnded(thread: string): void {
    if (this.#agents.get(thread) !== false) this.#news.push(0);
    this.#agents.set(thread, false);
  }

  /** The request under way when a sub-agent ended did not have its answer. The next one did. */
  requestFinished(): void {
    this.#news = this.#news.map((requests) => requests + 1).filter((requests) => requests < 2);
    this.#awaited = [];
  }

  /**
   * To be asked again and again once the model has ended its turn. `running` has the ids of the
   * commands that still run, as the model knows them.
   */
  nextMove(running: readonly string[]): NextMove {
    const exited = this.#awaited.filter((id) => !running.includes(id));
    const news = exited.map((id) => `The command in session ${id} has exited.`);
    if (this.#news.splice(0).length > 0) news.push(AGENT_ENDED);
    this.#awaited = running.filter((id) => this.#isWorthWaitingFor(id));
    if (news.length > 0) return { prompt: `${news.join(" ")} Go on with your task.` };
    if (this.#awaited.length > 0 || [...this.#agents.values()].includes(true)) {
      this.#options.onSignOfLife?.();
      return "wait";
    }
    if (running.length > 0) {
      this.#options.warn?.(
        "awf stopped waiting for a command that codex left running. Set AWF_BACKGROUND_WAIT to wait longer.",
      );
    }
    return "end";
  }

  #isWorthWaitingFor(command: string): boolean {
    const since = this.#awaitedSince.get(command) ?? performance.now();
    this.#awaitedSince.set(command, since);
    return performance.now() - since < this.#commandWaitMs;
  }
}
