import type { Entry } from "../entries.ts";
import { NO_USAGE, type Usage } from "../values/usage.ts";

export interface Charge {
  readonly agent: string;
  readonly usage: Usage;
}

/** The usage recorded for a turn that was still under way when its attempt ended. */
export const UNREPORTED_TURN: Usage = { ...NO_USAGE, unreportedTurns: 1 };

/** Says which agents each entry charges, so that every breakdown adds up to the run's total. */
export class Charges {
  private readonly inTurn = new Set<string>();

  /** Call it once for each entry, in order. */
  of(entry: Entry): readonly Charge[] {
    switch (entry.type) {
      case "turn-started":
        this.inTurn.add(entry.agent);
        return [];
      case "turn-ended":
        this.inTurn.delete(entry.agent);
        return [entry];
      case "session-changed":
        return [entry];
      case "attempt-ended": {
        const cutOff = [...this.inTurn].map((agent) => ({ agent, usage: UNREPORTED_TURN }));
        this.inTurn.clear();
        return cutOff;
      }
      default:
        return [];
    }
  }
}
