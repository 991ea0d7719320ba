import { cursorAt } from "@awf/client/internal";
import { answerStep, logsStep, type RecordFlags } from "@awf/client/internal/next-steps";
import { inboxItemOf, parseRunRef, type Store, type StoredEntry } from "@awf/core";
import type { NotifyOn, RunNotifyItem } from "@awf/workflow";
import { withSummary } from "./wording.ts";

/** The most items that are read at once, and so the most in one digest. */
const PAGE = 1000;

export interface Source {
  readonly store: Store;
  readonly runRoot: string;
}

export interface Pending {
  readonly seq: number;
  readonly item: RunNotifyItem;
}

export interface Backlog {
  readonly pending: readonly Pending[];
  /** The `seq` up to which `pending` is complete. */
  readonly through: number;
  /** Whether any inbox item was skipped because the target does not want it. */
  readonly skipped: boolean;
}

/** The notifications of the kinds in `on` that follow the position `after`, oldest first. */
export async function readBacklog(
  source: Source,
  on: readonly NotifyOn[],
  after: number,
): Promise<Backlog> {
  const { store } = source;
  const pending: Pending[] = [];
  const head = await store.head();
  let through = after;
  let skipped = false;
  while (through < head && pending.length < PAGE) {
    const page = await store.inbox({ after: through, limit: PAGE, everyRun: true });
    const asked = page.some(({ entry }) => entry.type === "message" || entry.type === "request");
    const open = new Set(asked ? (await store.openQuestions()).map(keyOf) : []);
    for (const stored of page) {
      const item = await itemOf(source, stored, open.has(keyOf(stored)));
      if (item && on.includes(item.on)) pending.push({ seq: stored.seq, item });
      else skipped = true;
    }
    through = Math.max(page.at(-1)?.seq ?? 0, page.length < PAGE ? head : 0);
  }
  return { pending, through, skipped };
}

/** The same for every revision of a request. */
function keyOf({ seq, ref, entry }: StoredEntry): string {
  return entry.type === "request" ? `${ref} ${entry.id}` : String(seq);
}

async function itemOf(
  source: Source,
  { seq, ref, entry }: StoredEntry,
  isOpen: boolean,
): Promise<RunNotifyItem | undefined> {
  const { store } = source;
  const found = inboxItemOf(ref, entry);
  if (!found) return undefined;
  const item = { ...found, cursor: cursorAt(store, seq, entry.at) };
  const place = placeOf(source);

  if (item.kind === "post") return withSummary({ ...item, on: "post" });
  if (item.kind === "held") return withSummary({ ...item, on: "held", command: item.next });
  // A request is sent once, as a question is. Its reminders are sent as posts.
  if (item.kind === "request" && !item.updated) {
    if (!isOpen) return withSummary({ ...item, on: "question", closed: true });
    const { command } = answerStep(ref, { id: item.id, from: item.participant }, place);
    return withSummary({ ...item, on: "question", command });
  }
  if (item.kind === "message" && item.to === item.participant) {
    if (!item.asks) return withSummary({ ...item, on: "message" });
    if (!isOpen) return withSummary({ ...item, on: "question", closed: true });
    const { command } = answerStep(ref, item, place, item.participant);
    return withSummary({ ...item, on: "question", command });
  }
  if (item.kind !== "ended" || entry.type !== "attempt-ended") return undefined;
  const { ending, attempt } = entry;
  if (ending.outcome === "completed") return withSummary({ ...item, on: "completed" });
  // Whoever cancelled a run knows of it.
  if (ending.outcome === "parked" || ending.outcome === "cancelled") return undefined;
  if (ending.outcome === "interrupted" && !(await staysInterrupted(store, ref, attempt)))
    return undefined;
  const { command } = logsStep(ref, place);
  return withSummary({ ...item, on: "failed", reason: ending.reason, command });
}

/**
 * The flags that find the record. A shared record needs none, as every checkout's configuration
 * names it.
 */
export function placeOf({ store, runRoot }: Source): RecordFlags {
  return store.leases ? [] : ["--run-root", runRoot];
}

async function staysInterrupted(store: Store, ref: string, attempt: number): Promise<boolean> {
  const [run] = await store.runs(parseRunRef(ref));
  return run?.attempt === attempt && run.status === "interrupted" && run.wakeAt === undefined;
}
