import type { EntryOf } from "../entries.ts";
import type { RunState } from "../state.ts";
import { withParticipant } from "./updates.ts";

export function posted(state: RunState, { participant, text }: EntryOf<"post">): RunState {
  return withParticipant({ ...state, posts: state.posts + 1 }, participant, { lastPost: text });
}

export function requested(state: RunState, entry: EntryOf<"request">): RunState {
  const { type: _type, at: _at, ...request } = entry;
  return {
    ...state,
    requestCount: state.requestCount + Number(request.revision === 1),
    requests: new Map(state.requests).set(request.participant, request),
  };
}

export function requestEnded(state: RunState, entry: EntryOf<"request-ended">): RunState {
  const { id, participant, end } = entry;
  const requests = new Map(state.requests);
  requests.delete(participant);
  return withParticipant({ ...state, requests }, participant, { lastRequest: { id, end } });
}
