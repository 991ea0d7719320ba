import { apply, initialState, summaryOf } from "@awf/core";
import { openStore } from "@awf/store-sqlite";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { report, runs } from "../index.ts";
import { scratchFolder, startRun } from "../test-support/project.ts";

const HOUR = 3_600_000;
const HELD = { code: "changed", why: "Step 2 differs.", next: "awf upgrade w/held" };
const spent = (costUsd) => ({
  type: "session-changed",
  ...{ agent: "a", step: "compact#1", how: "compact", runtime: { harness: "h", resumes: true } },
  usage: { inputTokens: 90, cachedInputTokens: 0, outputTokens: 10, costUsd },
});
const items = (errors) => [
  {
    type: "items-listed",
    step: "parallel#1",
    items: Object.keys(errors).map((key, slot) => ({ slot, key })),
  },
  ...Object.entries(errors).map(([key, message], slot) => ({
    type: "item-ended",
    ...{ branch: `parallel#1[${slot}]/`, key, ok: !message },
    error: message && { name: "Error", message },
  })),
];
const ends = (outcome, more = {}) => ({
  type: "attempt-ended",
  attempt: 1,
  ending: { outcome, ...more },
});
const OPENS = { type: "agent-opened", agent: "a", runtime: { harness: "h", resumes: true } };

/** By ref: how many hours ago it was active, and its entries after the start. */
const NIGHT = {
  "w/old-failure": [30, OPENS, spent(100), ends("failed", { reason: "Long ago." })],
  "w/held": [40, ends("parked", { reason: "held", held: HELD })],
  "w/sleeps": [50, ends("parked", { reason: "waiting for a timer", wakeAt: 9e12 })],
  "w/done": [6, OPENS, spent(1.5), ...items({ a: "" }), ends("completed")],
  "w/partly": [
    2,
    OPENS,
    spent(0.25),
    ...items({ a: "", b: "No.\nNever.", c: "No." }),
    ends("completed"),
  ],
  "w/threw": [3, ...items({ a: "Boom." }), ends("failed", { reason: "Boom." })],
  "w/stopped": [4, ends("stopped", { reason: "Not today.", stage: "ship" })],
  "w/cancelled": [5, ...items({ a: "No." }), ends("cancelled", { reason: "cancelled" })],
  "w/mended": [1, ...items({ a: "No." }), ...items({ a: "" }), ends("completed")],
};

async function recordOf(night, keep = (summary) => summary) {
  const store = await openStore(scratchFolder(), { create: true });
  onTestFinished(() => store.close());
  for (const [ref, [hours, ...bodies]] of Object.entries(night)) {
    const launch = { file: "/w.ts", cwd: "/", args: null };
    const entries = [{ type: "attempt-started", attempt: 1, format: 2, launch }, ...bodies].map(
      (body) => ({ ...body, at: Date.now() - hours * HOUR }),
    );
    const summary = keep(summaryOf(entries.reduce(apply, initialState(ref))));
    await store.append({ position: 0, entries, summary });
  }
  return store;
}

const asReleased = ({ failed: _failed, reason: _reason, usage: _usage, ...summary }) => summary;
const commands = ({ next }) => next.map(({ command }) => command);
const refs = (rows) => rows.map(({ ref }) => ref.slice(2));

describe.each([
  ["today's store", () => recordOf(NIGHT)],
  ["summaries that the release wrote", () => recordOf(NIGHT, asReleased)],
  [
    "a store with no latestRuns",
    async () => ({ ...(await recordOf(NIGHT)), latestRuns: undefined }),
  ],
])("on %s", (_name, open) => {
  test("the report has all that waits, and what happened in the last day", async () => {
    const store = await open();
    const { needsYou, failed, ready, underWay, costs, usage, more } = await report({ store });
    expect(needsYou).toMatchObject([
      { kind: "held", why: HELD.why, next: [{ action: "upgrade", command: HELD.next }] },
    ]);
    expect(failed.map((row) => [row.status, row.item, row.reason, commands(row)[0]])).toEqual([
      ["completed", "b", "No.\nNever.", "awf retry w/partly --item b"],
      ["completed", "c", "No.", "awf retry w/partly --item c"],
      ["failed", "a", "Boom.", "awf retry w/threw --item a"],
      ["stopped", undefined, "Not today.", "awf run /w.ts --id stopped --continue"],
    ]);
    expect(refs(ready)).toEqual(["mended", "done"]);
    expect(underWay).toMatchObject([{ reason: "waiting for a timer", wakeAt: 9e12 }]);
    expect([refs(costs), usage.costUsd, more]).toEqual([["partly", "done"], 1.75, undefined]);

    const lately = await report({ store, since: "2.5h" });
    expect([refs(lately.failed), refs(lately.needsYou)]).toEqual([["partly", "partly"], ["held"]]);
    expect(await report({ store, run: "old-failure" })).toMatchObject({
      ...{ needsYou: [], failed: [{ reason: "Long ago." }], underWay: [] },
      usage: { costUsd: 100 },
    });
  });

  test("the list goes by activity, and says which runs failed or need you, and why", async () => {
    const store = await open();
    const order = "activity";
    expect(refs(await runs({ store, order, limit: 3 }))).toEqual(["mended", "partly", "threw"]);
    const failed = await runs({ store, order, only: "failed" });
    expect(failed.map(({ ref, reason }) => [ref, reason])).toEqual([
      ["w/partly", "b and 1 more failed: No. Never."],
      ["w/threw", "Boom."],
      ["w/stopped", "Not today."],
      ["w/old-failure", "Long ago."],
    ]);
    expect(refs(await runs({ store, only: "failed", limit: 2 }))).toEqual(["threw", "partly"]);
    expect(await runs({ store, only: "needs-you" })).toMatchObject([{ reason: HELD.why }]);
  });
});

test("a run that has waited for days still shows its failed item, and a hold its login", async () => {
  const held = { code: "login", why: "Logged out.", next: "awf retry w/out", login: "h login" };
  const store = await recordOf({
    "w/waits": [50, ...items({ a: "No." }), ends("parked", { reason: "a timer", wakeAt: 9e12 })],
    "w/out": [50, ends("parked", { reason: "held", held })],
  });
  const { failed, needsYou } = await report({ store });
  expect(failed).toMatchObject([{ ref: "w/waits", item: "a", reason: "No." }]);
  expect(needsYou.map(commands)).toEqual([[held.login, held.next]]);
});

test("a busy day is cut to its latest 100 runs, but keeps an earlier failure", async () => {
  const day = Array.from({ length: 101 }, (_, n) => [`w/${n}`, [1, ends("completed")]]);
  const real = await recordOf({ "w/threw": NIGHT["w/threw"], ...Object.fromEntries(day) });
  const store = { ...real, read: vi.fn(real.read) };
  const { ready, failed, more } = await report({ store });
  expect([ready.length, refs(failed), more]).toEqual([100, ["threw"], true]);
  expect(store.read.mock.calls).toEqual([["w/threw", 0]]);
  const whole = await report({ store, all: true });
  expect([whole.ready.length, whole.more]).toEqual([101, undefined]);
});

test("a question's command names its record, so that it works in any folder", async () => {
  const cwd = scratchFolder();
  expect(await report({ cwd })).toMatchObject({ needsYou: [], usage: { inputTokens: 0 } });
  await (await startRun(cwd, "w/1")).ask("Ship?");
  const { needsYou, underWay } = await report({ cwd });
  expect(needsYou).toMatchObject([{ kind: "question", from: "scout", text: "Ship?" }]);
  expect([...needsYou, ...underWay].flatMap(commands)).toEqual([
    `awf reply w/1 scout --to 1.1 --run-root ${cwd}/.awf/runs`,
    `awf logs w/1 --follow --run-root ${cwd}/.awf/runs`,
  ]);
});

test.each([
  [() => report({ since: "yesterday" }), 'since "yesterday" is not a duration'],
  [() => report({ run: "r1", since: "1h" }), "Leave out the run, or `since`"],
  [() => runs({ only: "broken" }), '`only` is needs-you or failed, not "broken"'],
  [() => runs({ order: "name" }), '`order` is created or activity, not "name"'],
])("refuses a bad option (%#)", async (call, message) => {
  await expect(call()).rejects.toThrow(message);
});
