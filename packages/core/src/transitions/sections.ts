import type { EntryOf } from "../entries.ts";
import type { RunState } from "../state.ts";
import { splitQualified } from "../values/names.ts";
import { without } from "./updates.ts";

export function stageStarted(state: RunState, { stage }: EntryOf<"stage-started">): RunState {
  return {
    ...withStage(state, splitQualified(stage).child, stage),
    stages: state.stages.with(stage),
  };
}

export function stageEnded(state: RunState, { stage }: EntryOf<"stage-ended">): RunState {
  return withStage(state, splitQualified(stage).child, undefined);
}

export function callStarted(state: RunState, { child }: EntryOf<"call-started">): RunState {
  return { ...state, calls: new Map(state.calls).set(child, {}) };
}

export function callEnded(state: RunState, { child }: EntryOf<"call-ended">): RunState {
  const calls = without(state.calls ?? new Map(), child);
  return { ...state, calls };
}

function withStage(
  state: RunState,
  child: string | undefined,
  stage: string | undefined,
): RunState {
  if (child === undefined) return { ...state, stage };
  return { ...state, calls: new Map(state.calls).set(child, { stage }) };
}
