import { randomUUID } from "node:crypto";
import {
  type AppendResult,
  type Change,
  type Entry,
  entryIndexOf,
  type InboxQuery,
  type InboxScope,
  type LatestFilter,
  type Notes,
  parseRunRef,
  type RunFilter,
  type RunSummary,
  type Store,
  type StoredEntry,
} from "@awf/core";
import { byActivity, isListed, needsYou } from "@awf/core/internal";
import { MemoryNotes } from "./memory-notes.ts";

/** A record that lasts as long as the object. Entries pass through JSON, as they do on disk. */
export class MemoryStore implements Store {
  readonly id: string = randomUUID().slice(0, 8);
  readonly notes: Notes = new MemoryNotes();
  readonly #runs = new Map<string, { summary: RunSummary; readonly entries: Entry[] }>();
  #inbox: StoredEntry[] = [];
  readonly #listed = new WeakSet<StoredEntry>();
  readonly #open = new Map<string, StoredEntry>();
  readonly #watchers = new Set<() => void>();
  #seq = 0;

  async append({ position, entries, summary }: Change): Promise<AppendResult> {
    const { ref } = summary;
    const run = this.#runs.get(ref.toLowerCase()) ?? { summary, entries: [] };
    if (run.summary.ref !== ref) return { kind: "clash", ref: run.summary.ref };
    if (run.entries.length !== position) return { kind: "conflict" };

    const stored = throughJson(entries);
    this.#runs.set(ref.toLowerCase(), run);
    // Copied when it is read, which is far less often.
    run.summary = summary;
    for (const entry of stored) {
      const row = { seq: ++this.#seq, ref, entry };
      const { inbox, opens, closes } = entryIndexOf(entry);
      run.entries.push(entry);
      if (inbox) this.#inbox.push(row);
      if (inbox && isListed({ entries, summary })) this.#listed.add(row);
      if (opens) this.#open.set(`${ref} ${opens}`, row);
      if (closes) this.#open.delete(`${ref} ${closes}`);
    }
    for (const changed of this.#watchers) queueMicrotask(changed);
    return { kind: "appended" };
  }

  async remove(ref: string, position: number): Promise<boolean> {
    const run = this.#runs.get(ref.toLowerCase());
    if (run?.summary.ref !== ref || run.entries.length !== position) return false;
    this.#runs.delete(ref.toLowerCase());
    this.#inbox = this.#inbox.filter((row) => row.ref !== ref);
    for (const [key, row] of this.#open) if (row.ref === ref) this.#open.delete(key);
    return true;
  }

  async read(ref: string, after: number): Promise<Entry[]> {
    const run = this.#runs.get(ref.toLowerCase());
    return run?.summary.ref === ref ? run.entries.slice(after) : [];
  }

  async runs({ workflow, id, status, dueBy, limit }: RunFilter = {}): Promise<RunSummary[]> {
    const found = [...this.#runs.values()]
      .map(({ summary }) => summary)
      .filter(
        (run) =>
          inScope(run.ref, { workflow }) &&
          (id === undefined || parseRunRef(run.ref).id === id) &&
          (status === undefined || run.status === status) &&
          (dueBy === undefined || (run.dueAt ?? Infinity) <= dueBy),
      );
    return throughJson(found.slice(Math.max(0, found.length - (limit ?? Infinity))));
  }

  async latestRuns({ workflow, only, since = 0, limit }: LatestFilter): Promise<RunSummary[]> {
    const isWanted = (run: RunSummary): boolean => {
      if (only === "needs-you") return needsYou(run);
      return only === undefined || run.failed === true || run.usage === undefined;
    };
    const found = (await this.runs({ workflow })).filter(
      (run) => run.updatedAt >= since && isWanted(run),
    );
    return found.reverse().sort(byActivity).slice(0, limit);
  }

  async inbox(query: InboxQuery): Promise<StoredEntry[]> {
    const unlistedToo = query.ref !== undefined || query.everyRun === true;
    return this.#inbox
      .filter(({ seq, ref }) => seq > query.after && inScope(ref, query))
      .filter((row) => unlistedToo || this.#listed.has(row))
      .slice(0, query.limit);
  }

  async openQuestions(scope: InboxScope = {}): Promise<StoredEntry[]> {
    return [...this.#open.values()].filter(({ ref }) => inScope(ref, scope));
  }

  async head(): Promise<number> {
    return this.#seq;
  }

  watch(changed: () => void): () => void {
    this.#watchers.add(changed);
    return () => void this.#watchers.delete(changed);
  }

  async close(): Promise<void> {
    this.#watchers.clear();
  }
}

function throughJson<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}

function inScope(ref: string, scope: InboxScope): boolean {
  const { workflow } = parseRunRef(ref);
  return ref === (scope.ref ?? ref) && workflow === (scope.workflow ?? workflow);
}
