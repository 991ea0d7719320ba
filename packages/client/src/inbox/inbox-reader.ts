import { type InboxItem, inboxItemOf, isAwfError, type Store, type StoredEntry } from "@awf/core";
import { isOpen } from "@awf/core/internal";
import { loadRun } from "../record/load-run.ts";
import { repairRun, repairRuns } from "../record/repair.ts";
import { findRun } from "../record/run-lookup.ts";
import type { Look } from "../record/watch-record.ts";
import { refusal } from "../refusal-error.ts";
import { cursorAt, refuseIfRestored, seqOf } from "./cursor.ts";

const PAGE = 500;

export interface InboxFilter {
  /**
   * `{workflow}/{id}`, or the id alone where it is unique. Default: every run with a participant,
   * and the holds of the others.
   */
  readonly run?: string;
  readonly workflow?: string;
  /** Only this participant's items, and the ends of its runs. */
  readonly as?: string;
  /** An item's `cursor`. */
  readonly after?: string;
}

/** One reader's place in the inbox. */
export class InboxReader {
  /** The run that was asked for, once found. From then on a bare id cannot turn ambiguous. */
  ref: string | undefined;
  readonly #filter: InboxFilter;
  readonly #open: boolean;
  #seq: number | undefined;
  #cursorChecked = false;

  constructor(filter: InboxFilter, open = false) {
    this.#filter = filter;
    this.#open = open;
  }

  /** What has come since the last read, or the open questions, a page at a time. */
  async *read({ store, repair }: Look): AsyncGenerator<InboxItem[], void> {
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
      yield await this.#theirs(store, items);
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
      yield await this.#theirs(store, items);
    }
  }

  /** Refuses an `as` that the run lacks. A `patient` reader gives an open run time to connect it. */
  async checkParticipant(store: Store, patient: boolean): Promise<void> {
    const { as } = this.#filter;
    if (as === undefined || this.ref === undefined) return;
    const { state } = await loadRun(store, this.ref);
    if (state.participants.has(as) || (patient && isOpen(state))) return;
    const known = [...state.participants.keys()].join(", ") || "none";
    throw refusal("no-participant", `${this.ref} has no participant "${as}". It has: ${known}.`);
  }

  async #theirs(store: Store, items: InboxItem[]): Promise<InboxItem[]> {
    const { as } = this.#filter;
    if (as === undefined) return items;
    const theirs: InboxItem[] = [];
    for (const item of items) {
      const mine =
        "participant" in item ? item.participant === as : await hasParticipant(store, item.ref, as);
      if (mine) theirs.push(item);
    }
    return theirs;
  }
}

/** False of a run that a newer awf wrote, which must not stop the reading of the others. */
async function hasParticipant(store: Store, ref: string, key: string): Promise<boolean> {
  try {
    return (await loadRun(store, ref)).state.participants.has(key);
  } catch (error) {
    if (isAwfError(error, "unsupported-version")) return false;
    throw error;
  }
}
