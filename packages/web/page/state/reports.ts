import type { InboxItem, RunListing } from "@awf/client";
import { computed, signal } from "@preact/signals";
import { get } from "./api.ts";
import { project } from "./project.ts";
import { storedValue } from "./stored.ts";
import { loadThread } from "./threads.ts";

/** What an agent told a participant, with no answer asked for. */
export type AgentReport = Extract<InboxItem, { kind: "message" }>;

/** What this browser has read: everything up to `cursor`, and after it the reports at `also`. */
interface ReadMark {
  readonly cursor?: string;
  readonly also: readonly (string | undefined)[];
}

/** On its first visit, a browser looks this far back for unread reports. */
const FIRST_VISIT = { runs: 25, ms: 86_400_000 };

const reports = signal<readonly AgentReport[]>([]);
/** The cursor of the last item from the stream. */
let latest: string | undefined;
let loaded = false;

function readMark() {
  return storedValue<ReadMark>(`read ${project.value?.dir}`);
}

/** Oldest first. */
export const unreadReports = computed(() => {
  const read = new Set(readMark().value?.also);
  return reports.value.filter(({ cursor }) => !read.has(cursor));
});

export function markRead(read: readonly AgentReport[]): void {
  const { cursor, also = [] } = readMark().value ?? {};
  readMark().value = { cursor, also: [...also, ...read.map((report) => report.cursor)] };
  advanceMark();
}

/** `start` is where the stream began. */
export async function loadReports(start: string | undefined): Promise<void> {
  latest = start;
  const after = readMark().value?.cursor;
  const since = after && (await get<{ items: InboxItem[] }>("inbox", { after }).catch(() => {}));
  const past = since ? since.items : await recentItems().catch(() => {});
  if (!past) return;
  add(past);
  loaded = true;
  advanceMark();
}

export function addIfReport(item: InboxItem): void {
  latest = item.cursor;
  add([item]);
}

function add(items: readonly InboxItem[]): void {
  const fresh = items.filter(
    (item): item is AgentReport =>
      item.kind === "message" && !item.asks && item.to === item.participant,
  );
  if (fresh.length === 0) return;
  const all = new Map([...reports.value, ...fresh].map((report) => [report.cursor, report]));
  reports.value = [...all.values()].sort((a, b) => a.at.localeCompare(b.at));
}

/** Once every report is read, moves the mark to the latest cursor, so the next visit loads less. */
function advanceMark(): void {
  if (!loaded || latest === undefined || unreadReports.value.length > 0) return;
  // Keep these marked as read: another tab, or a load that ran ahead of the stream, may list them.
  const also = reports.value.map(({ cursor }) => cursor);
  readMark().value = { cursor: latest, also };
}

async function recentItems(): Promise<InboxItem[]> {
  const query = { limit: FIRST_VISIT.runs, order: "activity" };
  const { runs } = await get<{ runs: RunListing[] }>("runs", query);
  const since = Date.now() - FIRST_VISIT.ms;
  const talking = runs.filter((run) => run.hasParticipant && run.updatedAt > since);
  const threads = await Promise.all(talking.map(({ ref }) => loadThread(ref)));
  return threads.flat().filter(({ at }) => Date.parse(at) > since);
}
