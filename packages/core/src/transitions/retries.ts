import type { EntryOf } from "../entries.ts";
import type { RunState } from "../state.ts";

export function retryRequested(state: RunState, entry: EntryOf<"retry-requested">): RunState {
  const { items, message, clean, mayRepeat } = entry;
  const retry = { id: state.position + 1, items, message, clean, mayRepeat };
  return { ...state, retries: [...(state.retries ?? []), retry] };
}

export function retrySettled(state: RunState, { settles }: EntryOf<"rewound">): RunState {
  if (settles === undefined) return state;
  const left = state.retries?.filter(({ id }) => id !== settles);
  return { ...state, retries: left?.length ? left : undefined };
}
