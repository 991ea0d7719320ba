import type { EntryOf } from "../entries.ts";
import type { RunState } from "../state.ts";

export function eventArrived(state: RunState, { event }: EntryOf<"event">): RunState {
  return {
    ...state,
    startedBy: state.attempt === 0 ? (state.startedBy ?? event) : state.startedBy,
    mailbox: [...state.mailbox, event],
    eventIds: state.eventIds.with(event.id),
  };
}

export function batchOpened(state: RunState, { batch }: EntryOf<"batch-opened">): RunState {
  const taken = new Set(batch.events.map(({ id }) => id));
  // A batch that was never acknowledged gives its events back.
  const untaken = [...(state.batch?.events ?? []), ...state.mailbox].filter(
    ({ id }) => !taken.has(id),
  );
  return { ...state, batch, batches: batch.number, mailbox: untaken };
}
