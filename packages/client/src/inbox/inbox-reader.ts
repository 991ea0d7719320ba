import { type InboxItem, inboxItemOf, type Store, type StoredEntry } from "@awf/core";
import { ignoreCodes, isOpen } from "@awf/core/internal";
import { loadRun } from "../record/load-run.ts";
import { repairRun, repairRuns } from "../record/repair.ts";
import { findRun } from "../record/run-lookup.ts";
import type { RecordRead } from "../record/watch-record.ts";
import { refusal } from "../refusal-error.ts";
import { cursorAt, refuseIfRestored, seqOf } from "./cursor.ts";

const PAGE = 500;

/** Chooses which inbox items to read. */
export interface InboxFilter {
  /**
   * Only this run's items: `{workflow}/{id}`, or the id alone if it is unique. Default: the items
   * of every run that has a participant, and the holds of other runs.
   */
  readonly run?: string;
  /** Only the items of this workflow's runs. */
  readonly workflow?: string;
  /** Only this participant's items, and the endings of its runs. */
  readonly as?: string;
  /** Only the items after the one with this `cursor`. Save the last cursor to resume reading. */
  readonly after?: string;
}

/** Reads the inbox, and remembers how far it has got. */
export class InboxReader {
  /**
   * The full name of the requested run, once found, so that a bare id cannot turn ambiguous later.
   */
  ref: string | undefined;
  readonly #filter: InboxFilter;
  readonly #open: boolean;
  #seq: number | undefined;
  #cursorChecked = false;

  constructor(filter: InboxFilter, open = false) {
    this.#filter = filter;
    this.#open = open;
  }

  /** Yields the items since the last read, or else the open questions, a page at a time. */
  async *read({ store, repair }: RecordRead): AsyncGenerator<InboxItem[], void> {
    const { run, workflow, after } = this.#filter;
    this.#seq ??= after === undefined ? 0 : await seqOf(store, after);
    if (!store) return;
    if (run === undefined) {
      if (repair) await repairRuns(store, workflow);
    } else {
      const summary = await findRun(store, this.ref ?? run, workflow);
      if (!summary) return;
      this.ref = summary.ref;
      if (repair) await repairRun(store, summary);
      if (summary.status !== "running") await this.checkParticipant(store, true);
    }

    const scope = { ref: this.ref, workflow };
    if (after !== undefined && !this.#cursorChecked) await refuseIfRestored(store, after, scope);
    this.#cursorChecked = true;
    if (this.#open) {
      const seq = this.#seq;
      const open = await store.openQuestions(scope);
      const items = open
        .map((each) => (each.seq > seq ? inboxItemOf(each.ref, each.entry) : undefined))
        .filter((item) => item !== undefined);
      yield await this.#forParticipant(store, items);
      return;
    }
    for (let full = true; full; ) {
      const page: StoredEntry[] = await store.inbox({ ...scope, after: this.#seq, limit: PAGE });
      full = page.length === PAGE;
      this.#seq = page.at(-1)?.seq ?? this.#seq;
      const items = page.flatMap(({ ref, entry, seq }) => {
        const item = inboxItemOf(ref, entry);
        return item ? { ...item, cursor: cursorAt(store, seq, entry.at) } : [];
      });
      yield await this.#forParticipant(store, items);
    }
  }

  /** Refuses an `as` that the run lacks. With `mayConnectLater`, only if the run is over. */
  async checkParticipant(store: Store, mayConnectLater: boolean): Promise<void> {
    const { as } = this.#filter;
    if (as === undefined || this.ref === undefined) return;
    const { state } = await loadRun(store, this.ref);
    if (state.participants.has(as) || (mayConnectLater && isOpen(state))) return;
    const known = [...state.participants.keys()].join(", ") || "none";
    throw refusal("no-participant", `${this.ref} has no participant "${as}". It has: ${known}.`);
  }

  async #forParticipant(store: Store, items: InboxItem[]): Promise<InboxItem[]> {
    const { as } = this.#filter;
    if (as === undefined) return items;
    const kept: InboxItem[] = [];
    for (const item of items) {
      const mine =
        "participant" in item ? item.participant === as : await hasParticipant(store, item.ref, as);
      if (mine) kept.push(item);
    }
    return kept;
  }
}

/** Gives false for a run that a newer awf wrote, so that the other runs can still be read. */
async function hasParticipant(store: Store, ref: string, key: string): Promise<boolean> {
  const run = await loadRun(store, ref).catch(ignoreCodes("unsupported-version"));
  return run?.state.participants.has(key) ?? false;
}
