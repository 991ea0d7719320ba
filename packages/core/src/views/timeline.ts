import type { Ending, Entry, EntryOf, StageResult } from "../entries.ts";
import type { Usage } from "../values/usage.ts";
import { type Operation, Operations } from "./operations.ts";
import { isSignOfLife, wasFoundDead } from "./signs-of-life.ts";

export type { Operation };

/** One `agent.compact`. A compaction that a harness makes by itself is part of a turn. */
export interface Compaction extends Usage {
  readonly agent: string;
  readonly endedAt: number;
}

export interface AttemptSpan {
  readonly attempt: number;
  readonly startedAt: number;
  /** If the attempt's process died, this is the time of its last sign of life. */
  readonly endedAt?: number;
  /** If the attempt's process died: when awf noticed. */
  readonly noticedAt?: number;
  readonly ending?: Ending;
}

export interface StageSpan {
  readonly stage: string;
  readonly attempt: number;
  readonly startedAt: number;
  readonly endedAt?: number;
  readonly result?: StageResult;
}

/** One attempt's part of a `wf.call`. */
export interface CallSpan extends Omit<StageSpan, "stage"> {
  /** The call's qualified key, such as `auth/tests`. */
  readonly child: string;
  /** The name of the workflow that it called. */
  readonly workflow: string;
}

/** What happened in a run, each list in order of start. Feed it the entries in order. */
export class Timeline {
  readonly #operations = new Operations();
  readonly attempts: AttemptSpan[] = [];
  readonly stages: StageSpan[] = [];
  readonly calls: CallSpan[] = [];
  readonly operations: Operation[] = this.#operations.all();
  readonly compactions: Compaction[] = [];
  #aliveAt = 0;

  add(entry: Entry): void {
    const { at } = entry;
    if (isSignOfLife(entry)) this.#aliveAt = at;
    this.#operations.add(entry);
    if (entry.type === "session-changed" && entry.how === "compact")
      this.compactions.push({ agent: entry.agent, endedAt: at, ...entry.usage });
    switch (entry.type) {
      case "attempt-started":
        this.attempts.push({ attempt: entry.attempt, startedAt: at });
        break;
      case "attempt-ended":
        amend(this.attempts, this.attempts.length - 1, ({ endedAt }) => ({
          // A cancel ends an attempt a second time, maybe days after its process.
          ...(endedAt === undefined && this.#endOf(entry)),
          ending: entry.ending,
        }));
        break;
      case "stage-started":
        this.stages.push({ stage: entry.stage, attempt: this.attempts.length, startedAt: at });
        break;
      case "stage-ended": {
        const index = this.stages.findLastIndex(({ stage }) => stage === entry.stage);
        amend(this.stages, index, () => ({ endedAt: at, result: entry.result }));
        break;
      }
      case "call-started": {
        const { child, workflow } = entry;
        this.calls.push({ child, workflow, attempt: this.attempts.length, startedAt: at });
        break;
      }
      case "call-ended": {
        const index = this.calls.findLastIndex(({ child }) => child === entry.child);
        amend(this.calls, index, () => ({ endedAt: at, result: entry.result }));
        break;
      }
    }
  }

  #endOf(entry: EntryOf<"attempt-ended">): Pick<AttemptSpan, "endedAt" | "noticedAt"> {
    const { at, died } = entry;
    if (!wasFoundDead(entry)) return { endedAt: at };
    return { endedAt: Math.min(at, Math.max(this.#aliveAt, died?.aliveAt ?? 0)), noticedAt: at };
  }
}

/** @deprecated Renamed to `Timeline`. */
export const History: typeof Timeline = Timeline;
/** @deprecated Renamed to `Timeline`. */
export type History = Timeline;

function amend<Item>(list: Item[], index: number, change: (item: Item) => Partial<Item>): void {
  const item = list[index];
  if (item) list[index] = { ...item, ...change(item) };
}
