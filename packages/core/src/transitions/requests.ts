import type { EntryOf } from "../entries.ts";
import type { RunState } from "../state.ts";
import { itemsAround } from "../steps/step-id.ts";
import { without, withParticipant } from "./updates.ts";

export function posted(state: RunState, { step, participant, text }: EntryOf<"post">): RunState {
  const next = withParticipant({ ...state, posts: state.posts + 1 }, participant, {
    lastPost: text,
  });
  const items = itemsAround(step);
  if (items.length === 0) return next;
  const others = (state.itemPosts ?? []).filter(
    (post) => post.participant !== participant || !items.includes(post.item),
  );
  return { ...next, itemPosts: [...others, ...items.map((item) => ({ item, participant, text }))] };
}

/** An item that failed keeps its posts, since a retry replays them and may wait again. */
export function itemEnded(state: RunState, { branch, ok }: EntryOf<"item-ended">): RunState {
  if (!ok || !state.itemPosts) return state;
  return { ...state, itemPosts: state.itemPosts.filter(({ item }) => item !== branch) };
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
  const requests = without(state.requests, participant);
  return withParticipant({ ...state, requests }, participant, { lastRequest: { id, end } });
}
