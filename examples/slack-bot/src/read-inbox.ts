import { setTimeout } from "node:timers/promises";
import { type InboxItem, inbox, isRefusal } from "@awf/client";
import { log } from "./log.ts";
import { lookUp } from "./look-up.ts";
import { runsAssuming } from "./show-assumptions.ts";
import { showItems } from "./show-items.ts";
import type { State } from "./state.ts";
import type { Thread } from "./thread.ts";

/** Nobody is likely to continue a run after these. */
const FINAL = ["completed", "cancelled"];
/** For so long after that, someone who writes in the thread is told that the run is over. */
const REMEMBER_MS = 7 * 24 * 3600_000;

/** Reads this folder's inbox for ever. A batch's posts and its cursor are saved in one write. */
export async function readInbox(state: State, onQueued: () => void): Promise<never> {
  for (;;) {
    if (await queueBatch(state)) onQueued();
  }
}

/** False if nothing came. */
async function queueBatch(state: State): Promise<boolean> {
  try {
    const items = await inbox({ cwd: ".", after: state.cursor, wait: "30s" });
    const assuming = runsAssuming(state.threads);
    if (items.length + assuming.length === 0) return false;
    const shown = withoutPast(items, state.since);
    const details = await lookUp(shown, state.since, assuming);
    showItems(state.threads, shown, details);
    state.threads = state.threads.filter((thread) => !isForgotten(thread));
    state.cursor = items.at(-1)?.cursor ?? state.cursor;
    state.save();
    return true;
  } catch (error) {
    if (isRefusal(error, "cursor")) {
      // The new record may use the same names for other runs and questions.
      log("The record was replaced. Reading it from its start, with new threads.");
      state.cursor = undefined;
      state.threads = [];
      state.save();
    } else if (isRefusal(error, "unreachable")) {
      log(`${error.message} Trying again in 10s.`);
      await setTimeout(10_000);
    } else throw error;
    return false;
  }
}

/** Runs that were over before the bot first started would only flood the channel. */
function withoutPast(items: InboxItem[], since: string): InboxItem[] {
  const latest = new Map(items.map((item) => [item.ref, item]));
  return items.filter(({ ref }) => {
    const last = latest.get(ref);
    return !(last?.kind === "ended" && FINAL.includes(last.outcome) && last.at < since);
  });
}

function isForgotten({ ended, outgoing, incoming }: Thread): boolean {
  if (!ended || !FINAL.includes(ended.outcome) || outgoing.length + incoming.length > 0)
    return false;
  return Date.now() - Date.parse(ended.at) > REMEMBER_MS;
}
