import type { SessionOptions, TurnOptions } from "@awf/harness";
import { CommandWaits } from "@awf/harness/internal";

/** How long claude gets to wake its model after a task has ended. */
const WAKE_MS = 5000;
/** How long awf gets to record an answer. Until then, the agent still counts as waiting for one. */
const RECORD_MS = 5000;

export interface BackgroundTask {
  readonly id: string;
  /**
   * True for a subagent or a workflow of subagents. These end by themselves, and show signs of
   * life.
   */
  readonly isAgent: boolean;
  readonly description: string;
}

/** The work that claude's model has left running, and whether a turn should stay open for it. */
export class Background {
  readonly #options: SessionOptions;
  readonly #waits: CommandWaits;
  #tasks: readonly BackgroundTask[] = [];
  #isSettled: TurnOptions["isSettled"];
  #unanswered = 0;
  #answeredAt: number | undefined;
  #wakeIsDue = false;
  #wakeAwaitedSince: number | undefined;

  constructor(options: SessionOptions) {
    this.#options = options;
    this.#waits = new CommandWaits(options);
  }

  get taskCount(): number {
    return this.#tasks.length;
  }

  beginTurn({ isSettled }: TurnOptions): void {
    this.#isSettled = isSettled;
    this.#answeredAt = undefined;
  }

  /** A question or a request for permission has gone to awf. */
  requestRaised(): void {
    this.#unanswered++;
  }

  requestClosed(): void {
    this.#unanswered--;
    this.#answeredAt = performance.now();
  }

  replaceTasks(tasks: readonly BackgroundTask[]): void {
    this.#tasks = tasks;
  }

  /**
   * claude will tell its model that a task ended, either between two tool calls or by waking it.
   */
  taskEnded(): void {
    this.#wakeIsDue = true;
    this.#wakeAwaitedSince = undefined;
  }

  modelWoke(): void {
    this.#wakeIsDue = false;
  }

  /** Whether the turn should stay open. Poll this while the model is idle. */
  keepsTurnOpen(): boolean {
    const now = performance.now();
    // A request makes the agent look settled, but a subagent that raised it still has work to do.
    if (this.#isSettled?.() ?? true) return this.#mayBeAsking(now) && this.#awaitsAgentOrWake(now);
    this.#answeredAt = undefined;
    const commands = this.#tasks.filter(({ isAgent }) => !isAgent);
    if (this.#waits.hasTimeLeft(commands.map(({ id }) => id))) {
      this.#options.onSignOfLife?.();
      return true;
    }
    if (this.#awaitsAgentOrWake(now)) return true;
    for (const { description } of commands) {
      this.#waits.warnOfGivingUp(`claude's background command "${description}"`);
    }
    return false;
  }

  #mayBeAsking(now: number): boolean {
    if (this.#unanswered > 0) return true;
    return this.#answeredAt !== undefined && now - this.#answeredAt < RECORD_MS;
  }

  #awaitsAgentOrWake(now: number): boolean {
    if (this.#tasks.some(({ isAgent }) => isAgent)) return true;
    if (!this.#wakeIsDue) return false;
    this.#wakeAwaitedSince ??= now;
    return now - this.#wakeAwaitedSince < WAKE_MS;
  }
}
