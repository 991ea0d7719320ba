import type { Entry } from "../entries.ts";
import type { StepOf } from "./step.ts";
import type { StepTree } from "./step-tree.ts";

/** Records on each turn the events that tied with its end, and the races that it won. */
export class RacedTurns {
  readonly #steps: StepTree;
  /** The ids of the events in the most recent millisecond that had any. */
  private latest = { at: Number.NaN, ids: [] as readonly string[] };
  /** The winner that beat each turn which was still queued when it lost, and so had no step yet. */
  private readonly beatenBy = new Map<string, StepOf<"turn">>();

  constructor(steps: StepTree) {
    this.#steps = steps;
  }

  add(entry: Entry): void {
    if (entry.type === "event") {
      const { at, ids } = this.latest;
      this.latest = { at: entry.at, ids: [...(at === entry.at ? ids : []), entry.event.id] };
    }
    if (entry.type !== "race-won") return;
    const winner = this.#steps.find("turn", entry.winner.turn ?? "");
    if (!winner) return;
    for (const id of [entry.step, ...(entry.cancels ?? [])]) {
      const step = this.#steps.get(id);
      if (!step) this.beatenBy.set(id, winner);
      else if (step.kind === "race" || step.end === undefined)
        winner.decided = [...(winner.decided ?? []), step];
    }
  }

  ended(turn: StepOf<"turn">): void {
    if (turn.endedAt === this.latest.at) turn.after = this.latest.ids;
    const winner = this.beatenBy.get(turn.id);
    if (winner) winner.decided = [...(winner.decided ?? []), turn];
    this.beatenBy.delete(turn.id);
  }
}
