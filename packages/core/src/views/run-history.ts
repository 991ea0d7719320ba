import type { Ending, Entry } from "../entries.ts";
import {
  amendAt,
  itemAt,
  lengthOf,
  type PackedList,
  pack,
  packedList,
} from "../snapshots/packed-list.ts";
import { StepIndex } from "../steps/step-index.ts";
import { Operations } from "./operations.ts";

/**
 * All that an attempt needs to know about its run besides the `RunState`. Feed it the entries in
 * order.
 *
 * A snapshot saves this class field by field, so no class inside it may keep data in a `#private`
 * field.
 */
export class RunHistory {
  readonly steps: StepIndex = new StepIndex();
  readonly operations: Operations = new Operations();
  private readonly attempts: PackedList<{ readonly ending?: Ending }> = packedList();

  endingOf(attempt: number): Ending | undefined {
    return itemAt(this.attempts, attempt - 1)?.ending;
  }

  add(entry: Entry): void {
    this.steps.add(entry);
    this.operations.add(entry);
    if (entry.type === "attempt-started") this.attempts.recent.push({});
    if (entry.type === "attempt-ended")
      amendAt(this.attempts, lengthOf(this.attempts) - 1, () => ({ ending: entry.ending }));
  }

  /** Packs each list that grows with the run's age, in chunks of this many items. */
  pack(chunk: number): void {
    this.steps.worktreeHistory.pack(chunk);
    this.operations.pack(chunk);
    pack(this.attempts, chunk);
  }
}
