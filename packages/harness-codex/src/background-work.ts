import { setTimeout as sleep } from "node:timers/promises";

/** A dev server never ends, so each command is waited for only this long. */
export const COMMAND_PATIENCE_MS = 600_000;
const LOOK_MS = 250;
/** With its newer tools for sub-agents, codex holds the answer back until the model has called one. */
const AGENT_ENDED = "A sub-agent has finished. If you lack its answer, call wait_agent.";

export interface Wait {
  /** The ids of the commands that still run, as the model knows them. */
  commands(): readonly string[] | Promise<readonly string[]>;
  /** Asked before each look. */
  goesOn(): boolean;
  onSignOfLife(): void;
}

/**
 * The sub-agents and commands that outlive the model's turn. When one ends, codex keeps the news
 * for the next turn, and does not start that turn itself.
 */
export class BackgroundWork {
  /** Whether each sub-agent is at work, by its thread. */
  readonly #agents = new Map<string, boolean>();
  /** For each sub-agent that has ended, how many of the model's requests have finished since. */
  #news: number[] = [];
  /** When the first wait for each command began. */
  readonly #awaitedSince = new Map<string, number>();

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
  }

  /**
   * To be called once the model has ended its turn. Waits until some of the work has ended, and
   * gives the prompt that takes the turn up again. Gives nothing when there is no more to wait for.
   */
  async nextPrompt({ commands, goesOn, onSignOfLife }: Wait): Promise<string | undefined> {
    let awaited: readonly string[] = [];
    while (goesOn()) {
      const running = await commands();
      const news = [
        ...(this.#news.length > 0 ? [AGENT_ENDED] : []),
        ...awaited
          .filter((id) => !running.includes(id))
          .map((id) => `The command in session ${id} has exited.`),
      ];
      awaited = running.filter((id) => this.#isWorthWaitingFor(id));
      const agentWorks = [...this.#agents.values()].includes(true);
      if (news.length === 0 && awaited.length === 0 && !agentWorks) return undefined;
      onSignOfLife();
      // Also before a prompt: codex reports a sub-agent's end just before it passes on the answer.
      await sleep(LOOK_MS);
      if (news.length === 0 || !goesOn()) continue;
      this.#news = [];
      return `${news.join(" ")} Go on with your task.`;
    }
    return undefined;
  }

  #isWorthWaitingFor(command: string): boolean {
    const since = this.#awaitedSince.get(command) ?? performance.now();
    this.#awaitedSince.set(command, since);
    return performance.now() - since < COMMAND_PATIENCE_MS;
  }
}
