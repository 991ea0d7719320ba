import type { Cause, Ending, Entry, OperationOutcome, StageResult } from "./entries.ts";
import { addUsage, NO_USAGE, type Usage } from "./usage.ts";

/** All the turns that follow from one `agent.run`, or from a message to an idle agent. */
export interface Operation extends Usage {
  readonly agent: string;
  readonly label?: string;
  readonly stage?: string;
  /** Present when a message started it. */
  readonly cause?: Cause;
  /** Milliseconds since the epoch. */
  readonly startedAt: number;
  readonly endedAt?: number;
  readonly outcome?: OperationOutcome["kind"];
}

export interface AttemptSpan {
  readonly attempt: number;
  readonly startedAt: number;
  readonly endedAt?: number;
  readonly ending?: Ending;
}

export interface StageSpan {
  readonly stage: string;
  readonly attempt: number;
  readonly startedAt: number;
  readonly endedAt?: number;
  readonly result?: StageResult;
}

/** What happened in a run, each list in order of start. Feed it the entries in order. */
export class Timeline {
  readonly attempts: AttemptSpan[] = [];
  readonly stages: StageSpan[] = [];
  readonly operations: Operation[] = [];
  /** Where each agent's latest operation is in `operations`. */
  readonly #latest = new Map<string, number>();

  add(entry: Entry): void {
    const { at } = entry;
    switch (entry.type) {
      case "attempt-started":
        this.attempts.push({ attempt: entry.attempt, startedAt: at });
        break;
      case "attempt-ended":
        amend(this.attempts, this.attempts.length - 1, () => ({
          endedAt: at,
          ending: entry.ending,
        }));
        break;
      case "stage-started":
        this.stages.push({ stage: entry.stage, attempt: this.attempts.length, startedAt: at });
        break;
      case "stage-ended":
        amend(this.stages, this.stages.length - 1, () => ({ endedAt: at, result: entry.result }));
        break;
      case "operation-started": {
        const { agent, label, stage, cause } = entry;
        this.#latest.set(agent, this.operations.length);
        this.operations.push({
          agent,
          ...(label !== undefined && { label }),
          ...(stage !== undefined && { stage }),
          ...(cause && { cause }),
          startedAt: at,
          ...NO_USAGE,
        });
        break;
      }
      case "turn-ended":
        amend(this.operations, this.#latest.get(entry.agent), (operation) => ({
          costUsd: undefined,
          ...addUsage(operation, entry.usage),
        }));
        break;
      case "operation-ended":
        amend(this.operations, this.#latest.get(entry.agent), () => ({
          endedAt: at,
          outcome: entry.outcome.kind,
        }));
        break;
    }
  }
}

/** @deprecated Renamed to `Timeline`. */
export const History: typeof Timeline = Timeline;
/** @deprecated Renamed to `Timeline`. */
export type History = Timeline;

function amend<Item>(
  list: Item[],
  index: number | undefined,
  change: (item: Item) => Partial<Item>,
): void {
  if (index === undefined) return;
  const item = list[index];
  if (item) list[index] = { ...item, ...change(item) };
}
