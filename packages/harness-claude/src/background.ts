import type { SessionOptions, TurnOptions } from "@awf/harness";
import { backgroundWaitMs } from "@awf/harness/internal";

/** How long claude gets to wake its model after a task has ended. */
const WAKE_MS = 5000;

export interface BackgroundTask {
  readonly id: string;
  /** A subagent or a workflow of them, which ends by itself and shows its own signs of life. */
  readonly isAgent: boolean;
  readonly description: string;
}

/** The work that claude's model has left running, and whether a turn should stay open for it. */
export class Background {
  readonly #options: SessionOptions;
  readonly #commandWaitMs: number;
  readonly #awaitedSince = new Map<string, number>();
  #tasks: readonly BackgroundTask[] = [];
  #isSettled: TurnOptions["isSettled"];
  #wakeIsDue = false;
  #wakeAwaitedSince: number | undefined;

  constructor(options: SessionOptions) {
    this.#options = options;
    this.#commandWaitMs = backgroundWaitMs(options);
  }

  get taskCount(): number {
    return this.#tasks.length;
  }

  beginTurn({ isSettled }: TurnOptions): void {
    this.#isSettled = isSettled;
    this.#awaitedSince.clear();
  }

  replaceTasks(tasks: readonly BackgroundTask[]): void {
    this.#tasks = tasks;
  }

  /** claude tells its model of that, either between two tool calls or by waking it. */
  taskEnded(): void {
    this.#wakeIsDue = true;
    this.#wakeAwaitedSince = undefined;
  }

  modelWoke(): void {
    this.#wakeIsDue = false;
  }

  /** To be asked again and again while the model is at rest. */
  holdsTurn(): boolean {
    if (this.#isSettled?.() ?? true) return false;
    const now = performance.now();
    const commands = this.#tasks.filter(({ isAgent }) => !isAgent);
    for (const { id } of commands) this.#awaitedSince.set(id, this.#awaitedSince.get(id) ?? now);
    const waited = (id: string) => now - (this.#awaitedSince.get(id) ?? now);
    if (commands.some(({ id }) => waited(id) < this.#commandWaitMs)) {
      this.#options.onSignOfLife?.();
      return true;
    }
    if (this.#tasks.some(({ isAgent }) => isAgent)) return true;
    if (this.#wakeIsDue) {
      this.#wakeAwaitedSince ??= now;
      if (now - this.#wakeAwaitedSince < WAKE_MS) return true;
    }
    for (const { description } of commands) {
      this.#options.warn?.(
        `awf stopped waiting for claude's background command "${description}". Set AWF_BACKGROUND_WAIT to wait longer.`,
      );
    }
    return false;
  }
}
