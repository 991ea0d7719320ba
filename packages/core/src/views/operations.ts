import type { Cause, Entry, OperationOutcome } from "../entries.ts";
import {
  amendAt,
  itemsIn,
  lengthOf,
  type PackedList,
  pack,
  packedList,
} from "../snapshots/packed-list.ts";
import { addUsage, NO_USAGE, type Usage } from "../values/usage.ts";
import type { PassedCheck } from "../workspace/checks.ts";
import { Charges } from "./charges.ts";

/** All the turns that follow from one `agent.run`, or from a message to an idle agent. */
export interface Operation extends Usage {
  /** The agent's full key in the run. */
  readonly agent: string;
  /** The `label` that the workflow gave to `agent.run`. */
  readonly label?: string;
  /** The stage that the operation is in, if any. */
  readonly stage?: string;
  /** Present when a message started the operation. */
  readonly cause?: Cause;
  /** Milliseconds since the epoch. */
  readonly startedAt: number;
  /** Milliseconds since the epoch. Absent while the operation is under way. */
  readonly endedAt?: number;
  /** The `kind` of the outcome, once the operation has ended. */
  readonly outcome?: OperationOutcome["kind"];
  /** The check that its result passed. */
  readonly check?: PassedCheck;
  /** How many tries of its check have ended, if any has. */
  readonly checkTries?: number;
}

/** A run's operations, in order of start. Feed it the entries in order. */
export class Operations {
  private readonly list: PackedList<Operation> = packedList();
  private readonly charges = new Charges();
  /** Where each agent's latest operation is in the list. */
  private readonly latest = new Map<string, number>();

  /** The live list, which later entries go on changing. */
  all(): Operation[] {
    return itemsIn(this.list);
  }

  /** Packs the old operations, for a snapshot. */
  pack(chunk: number): void {
    pack(this.list, chunk);
  }

  add(entry: Entry): void {
    const { at } = entry;
    for (const { agent, usage } of this.charges.of(entry)) {
      if (entry.type !== "session-changed")
        this.#amend(agent, (operation) => ({ costUsd: undefined, ...addUsage(operation, usage) }));
    }
    switch (entry.type) {
      case "operation-started": {
        const { agent, label, stage, cause } = entry;
        this.latest.set(agent, lengthOf(this.list));
        this.list.recent.push({
          agent,
          ...(label !== undefined && { label }),
          ...(stage !== undefined && { stage }),
          ...(cause && { cause }),
          startedAt: at,
          ...NO_USAGE,
        });
        break;
      }
      case "check-ended":
        this.#amend(entry.agent, () => ({ checkTries: entry.try }));
        break;
      case "operation-ended":
        this.#amend(entry.agent, () => ({
          endedAt: at,
          outcome: entry.outcome.kind,
          ...("check" in entry.outcome && { check: entry.outcome.check }),
        }));
        break;
    }
  }

  #amend(agent: string, change: (operation: Operation) => Partial<Operation>): void {
    amendAt(this.list, this.latest.get(agent) ?? -1, (it) => ({ ...it, ...change(it) }));
  }
}
