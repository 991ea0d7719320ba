import type { EntryOf } from "../entries.ts";
import type { RunState } from "../state.ts";

/** Leaves the run parked and due. The ending keeps its stage, which `--redo` starts from. */
export function submitted(state: RunState, entry: EntryOf<"submitted">): RunState {
  const { launch, deadline, later } = entry;
  const stage = state.ending && "stage" in state.ending ? state.ending.stage : undefined;
  return {
    ...state,
    start: { launch, deadline, process: state.start?.process, asked: later },
    ending: { outcome: "parked", reason: "a worker", stage },
    hasNewInput: true,
    failedWakes: 0,
    failedOn: undefined,
  };
}
