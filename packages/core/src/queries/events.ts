import { holding } from "../assumptions/holding.ts";
import type { Contender, RunEvent, Winner } from "../entries.ts";
import type { ItemPost, RunState } from "../state.ts";

/**
 * The earliest of the contenders that are ready at `now`. Within one millisecond, timers come
 * first, in the order in which they were set. Events and turns follow, in the order of the record.
 */
export function winnerOf(
  state: RunState,
  contenders: readonly Contender[],
  now: number,
): Winner | undefined {
  const { mailbox } = state;
  const ready = contenders.flatMap((it): { winner: Winner; place: number; order: number }[] => {
    const { key } = it;
    if ("time" in it) {
      const winner = { key, at: it.time };
      return it.time <= now ? [{ winner, place: -2, order: it.order ?? 0 }] : [];
    }
    if ("turn" in it) {
      const place = mailbox.findLastIndex(({ id }) => it.after?.includes(id));
      return [{ winner: { key, at: it.endedAt, turn: it.turn }, place, order: it.order }];
    }
    if (!mayTakeEvents(state, it.branch)) return [];
    const place = mailbox.findIndex(
      ({ name, item }) => name === it.event && isInItem(it.branch, item),
    );
    const event = mailbox[place];
    return event ? [{ winner: { key, at: event.at, event }, place, order: 0 }] : [];
  });
  ready.sort((a, b) => a.winner.at - b.winner.at || a.place - b.place || a.order - b.order);
  return ready[0]?.winner;
}

/** No rewind puts an event back, so a branch that rests on an assumption takes none. */
export function mayTakeEvents(state: RunState, path = ""): boolean {
  return holding(state, { kind: "lasting", path }).length === 0;
}

/** Whether `branch` is inside `item`. Always true if no item is given. */
export function isInItem(branch = "", item = ""): boolean {
  return branch.startsWith(item);
}

/** The latest post to `participant` from the innermost item around `branch` that has made one. */
export function ownPostOf(
  { itemPosts = [] }: RunState,
  participant: string,
  branch = "",
): ItemPost | undefined {
  return itemPosts
    .filter((post) => post.participant === participant && isInItem(branch, post.item))
    .sort((a, b) => b.item.length - a.item.length)[0];
}

/**
 * The events that no wait will ever take. A failed or stopped run has none, since it can be
 * continued.
 */
export function untakenEvents({ ending, mailbox, startedBy }: RunState): RunEvent[] {
  if (ending?.outcome !== "completed" && ending?.outcome !== "cancelled") return [];
  // The event that created the run reached the code as `wf.started`.
  return mailbox.filter(({ id }) => id !== startedBy?.id);
}
