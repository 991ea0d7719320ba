import type { InboxItem } from "@awf/client";
import { effect, signal } from "@preact/signals";
import { get, Refused, request } from "./api.ts";
import { updateNotifications } from "./notifications.ts";
import { loadProject } from "./project.ts";
import { applyItem, resetCards, restoreDrafts } from "./questions.ts";
import { addIfReport, loadReports } from "./reports.ts";
import { serverEvents } from "./server-events.ts";
import { token } from "./settings.ts";

export type Connection =
  | { state: "connecting" | "live" | "signed-out" }
  /** With a reason when the server is there, but cannot read the record. */
  | { state: "lost"; reason?: string };

const RETRY_MS = 1000;

export const connection = signal<Connection>({ state: "connecting" });
/** Goes up whenever any run may have changed. */
export const revision = signal(0);

/** The cursor of the last event that this page has handled. */
let cursor: string | undefined;

/**
 * Keeps the event stream open. A browser allows six connections to a server, and each stream takes
 * one. So only one of the hidden tabs listens, for notifications. The others catch up when shown.
 */
export function stayConnected(): void {
  const hidden = signal(document.hidden);
  document.addEventListener("visibilitychange", () => {
    hidden.value = document.hidden;
  });
  effect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    if (token.value === "") connection.value = { state: "signed-out" };
    else if (!hidden.value || !navigator.locks) void keepListening(signal);
    else navigator.locks.request("awf:stream", { signal }, () => keepListening(signal)).catch(noop);
    return () => stop.abort();
  });
}

function noop(): void {}

async function keepListening(signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const thisTry = new AbortController();
    const stop = () => thisTry.abort();
    signal.addEventListener("abort", stop);
    const failure = await listen(thisTry.signal).catch((error: unknown) => error);
    signal.removeEventListener("abort", stop);
    stop();
    if (signal.aborted) return;

    const refused = failure instanceof Refused && failure.code !== "offline" ? failure : undefined;
    if (refused?.code === "unauthorized") {
      connection.value = { state: "signed-out" };
      return;
    }
    // The record was replaced, so nothing that the page holds is true any more.
    if (refused?.code === "cursor") location.reload();
    connection.value = { state: "lost", reason: refused?.message };
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function listen(signal: AbortSignal): Promise<void> {
  const response = await request("stream", { after: cursor ?? "now", changes: 1 }, { signal });
  for await (const { event, id, data } of serverEvents(response)) {
    if (signal.aborted) return;
    if (event === "refusal") throw new Refused(JSON.parse(data));
    if (event === "change") revision.value += 1;
    if (event === "ready") {
      // Load the inbox after the stream has begun, so that no item is missed between the two.
      if (!cursor) await loadInbox(id);
      connection.value = { state: "live" };
    }
    if (event === "message") {
      const item: InboxItem = JSON.parse(data);
      applyItem(item);
      addIfReport(item);
      updateNotifications(item);
    }
    cursor = id ?? cursor;
  }
}

async function loadInbox(start: string | undefined): Promise<void> {
  const [open] = await Promise.all([
    get<{ items: InboxItem[] }>("inbox", { open: 1 }),
    loadProject(),
  ]);
  resetCards(open.items);
  void restoreDrafts();
  void loadReports(start);
}
