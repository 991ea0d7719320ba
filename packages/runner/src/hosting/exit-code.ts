import { constants } from "node:os";
import type { Ending } from "@awf/core";

const EXITS: Record<Ending["outcome"], number> = {
  completed: 0,
  parked: 0,
  failed: 1,
  "timed-out": 1,
  stopped: 3,
  interrupted: 3,
  cancelled: 130,
};

export function exitCodeFor({ outcome }: Ending, signal: NodeJS.Signals | undefined): number {
  return outcome === "interrupted" && signal ? exitCodeOf(signal) : EXITS[outcome];
}

export function exitCodeOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}
