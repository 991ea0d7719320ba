import type { InboxItem } from "@awf/client";
import { expect, test } from "vitest";
import { showItems } from "./src/show-items.ts";
import type { Thread } from "./src/thread.ts";

const base = { v: 1, ref: "flow/r1", at: "2026-01-01T00:00:00Z" } as const;
const post = (id: string, text: string): InboxItem => ({
  ...base,
  kind: "post",
  participant: "lead",
  id,
  text,
  labels: {},
});
const parked = (attempt: number): InboxItem => ({
  ...base,
  kind: "ended",
  attempt,
  outcome: "parked",
});

test("a hold is told once, however often the run is tried", () => {
  const threads: Thread[] = [];
  const held = { code: "changed", why: "a prompt differs", next: "awf upgrade flow/r1" } as const;
  showItems(threads, [
    post("1.p1", "Ship?"),
    { ...base, kind: "held", ...held },
    parked(2),
    parked(3),
  ]);
  showItems(threads, [post("4.p2", "Shipped."), parked(4)]);
  expect(threads[0]?.outgoing.slice(2).map(({ card }) => JSON.stringify(card))).toEqual([
    expect.stringMatching(/a prompt differs.*awf upgrade flow\/r1/),
    expect.stringContaining("Shipped."),
    expect.stringContaining("is parked"),
  ]);
});

test("a run with no thread gets one for its hold, unless that has lifted", () => {
  const held = { code: "changed", why: "a prompt differs", next: "awf upgrade flow/r1" } as const;
  const shown = (now: object) => {
    const threads: Thread[] = [];
    const details = { unreadMessages: [], skippedEvents: [], assumptions: [], ...now };
    showItems(threads, [{ ...base, kind: "held", ...held }], new Map([[base.ref, details]]));
    return threads.map(({ label, outgoing }) => [label, outgoing.at(-1)?.card.body]);
  };
  expect(shown({ held, label: "#ops" })).toEqual([["#ops", expect.stringContaining(held.next)]]);
  expect(shown({})).toEqual([]);
});
