import type { EntryOf } from "../entries.ts";
import { stageEndedIn } from "../queries/run.ts";
import type { RunState } from "../state.ts";

/** Leaves the run parked and due. The ending keeps its stage, which `--redo` starts from. */
export function submitted(state: RunState, entry: EntryOf<"submitted">): RunState {
  const { launch, deadline, later } = entry;
  return {
    ...state,
    start: { launch, deadline, process: state.start?.process, asked: later },
    ending: { outcome: "parked", reason: "a worker", stage: stageEndedIn(state) },
    hasNewInput: true,
    failedWakes: 0,
    failedOn: undefined,
  };
}
