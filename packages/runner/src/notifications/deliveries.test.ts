import type { NotifyItem } from "@awf/workflow";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { notifiedProject, webhook } from "../test-support/notified.ts";
import { deliverNotifications } from "./deliver-notifications.ts";
import { sweepNotifications } from "./sweep.ts";

afterEach(() => void vi.useRealTimers());

/** Only the date stands still, at a local time in a week of March. */
function setClock(day: number, hour: number, minute = 0): number {
  const now = new Date(2031, 2, day, hour, minute);
  vi.useFakeTimers({ toFake: ["Date"], now });
  return now.getTime();
}

function collector(options: object = {}) {
  const items: NotifyItem[] = [];
  const target = { send: (item: NotifyItem) => items.push(item), ...options };
  return { items, target, summaries: () => items.map(({ summary }) => summary) };
}

test("a new target starts at the head, and is told of each thing once, with or without a participant", async () => {
  const { deliver, run, complete, place } = await notifiedProject();
  const [usual, chatty] = [collector(), collector({ on: ["message"] })];
  const notify = [usual.target, chatty.target];
  await complete("w/before");
  await deliver(notify);

  const asking = await run("w/asks");
  await asking.say("Started.");
  await asking.tell("The reader's own words.");
  await asking.ask("Ship?", ["yes", "no"]);
  await complete("w/done");
  const held = { code: "changed", why: "step 2 differs", next: "awf upgrade w/held" } as const;
  await (await run("w/held")).end({ outcome: "parked", reason: "held", held });
  for (const outcome of ["failed", "timed-out", "stopped", "cancelled", "interrupted"] as const)
    await (await run(`w/${outcome}`)).end({ outcome, reason: "why" });
  await (await run("w/woken", { park: true })).end({ outcome: "interrupted", reason: "why" });

  expect(await deliver(notify)).toEqual({});
  await deliver(notify);
  expect(usual.summaries()).toEqual([
    "w/asks has a question from scout: Ship? - yes - no",
    "w/done completed",
    "w/held is held: step 2 differs",
    "w/failed failed: why",
    "w/timed-out timed out: why",
    "w/stopped stopped: why",
    "w/interrupted was interrupted: why",
  ]);
  expect(usual.items[0]).toMatchObject({
    ...{ v: 1, kind: "message", on: "question", asks: true, text: "Ship?", id: "1.3" },
    command: `awf reply w/asks scout --to 1.3 --as lead --run-root ${place.runRoot}`,
  });
  expect(usual.items[2]).toMatchObject({ on: "held", command: "awf upgrade w/held" });
  expect(chatty.summaries()).toEqual(["w/asks has a message from scout: Started."]);
});

test("a request is told once, as a question, and is still open after a reminder", async () => {
  const { deliver, run, place } = await notifiedProject();
  const { items, target, summaries } = collector({ on: ["question"] });
  await deliver([target]);
  const { own } = await run("w/1");
  for (const participant of ["owner", "gone"]) {
    await own({ type: "connect", participant, labels: {} });
    await own({ type: "post", step: "first", participant, text: "Ship?" });
    await own({ type: "request", participant });
  }
  await own({ type: "post", step: "second", participant: "owner", text: "Well?" });
  await own({ type: "withdraw-request", participant: "gone" });

  await deliver([target]);
  expect(summaries()).toEqual([
    "w/1 waits for a reply from owner: Ship?",
    "w/1 waited for a reply from gone: Ship?",
  ]);
  expect(items.map(({ command }) => command)).toEqual([
    `awf reply w/1 owner --to 1.r1 --run-root ${place.runRoot}`,
    undefined,
  ]);
});

test("a target that is down gets everything later, in order, and its URL is neither shown nor stored", async () => {
  const now = setClock(3, 12);
  const { deliver, complete, warnings, store } = await notifiedProject();
  let answer: [number, Record<string, string>?] = [503];
  const { url, bodies } = await webhook((response) => response.writeHead(...answer).end());
  await deliver([{ url }]);
  await complete("w/1");
  await complete("w/2");

  expect(await deliver([{ url }])).toEqual({ nextAt: now + 1000 });
  expect(await deliver([{ url }])).toEqual({ nextAt: now + 1000 });
  vi.setSystemTime(now + 1000);
  expect(await deliver([{ url }])).toEqual({ nextAt: now + 3000 });
  vi.setSystemTime(now + 3000);
  answer = [429, { "retry-after": "60" }];
  expect(await deliver([{ url }])).toEqual({ nextAt: now + 63_000 });
  expect(warnings).toEqual([expect.stringMatching(/^notify\[0] \(127.0.0.1:\d+\) .* HTTP 503$/)]);
  expect(JSON.stringify(await store.notes?.list(""))).not.toMatch(/s3cret|127\.0/);

  vi.setSystemTime(now + 63_000);
  answer = [204];
  // A new token, or another choice of `on`, is still the same target.
  expect(await deliver([{ url, headers: { token: "new" }, on: ["completed"] }])).toEqual({});
  expect(bodies().map(({ ref }) => ref)).toEqual(["w/1", "w/1", "w/1", "w/1", "w/2"]);
  expect(bodies()[0].cursor).toBe(bodies()[3].cursor);
});

test("a target that hangs delays no other, and what was cut short is sent by the next process", async () => {
  const { start, deliver, complete } = await notifiedProject();
  let hangs = true;
  const slow = await webhook((response) => hangs || response.end());
  const quick = collector();
  const notify = [{ url: slow.url }, quick.target];
  const live = await start(notify);
  await complete("w/1");
  await expect.poll(() => slow.requests).toHaveLength(1);
  await complete("w/2");
  await expect.poll(quick.summaries).toEqual(["w/1 completed", "w/2 completed"]);
  expect((await live.close(10)).nextAt).toBeLessThanOrEqual(Date.now());

  hangs = false;
  expect(await deliver(notify)).toEqual({});
  expect(slow.bodies().map(({ ref }) => ref)).toEqual(["w/1", "w/1", "w/2"]);
  expect(quick.items).toHaveLength(2);
});

test("of many processes, one sends each notification", async () => {
  const { start, complete } = await notifiedProject();
  const { url, bodies } = await webhook();
  const all = await Promise.all(Array.from({ length: 5 }, () => start([{ url }])));
  const refs = ["w/1", "w/2", "w/3", "w/4"];
  for (const ref of refs) await complete(ref);
  expect(await Promise.all(all.map((one) => one.close(60_000)))).toEqual(all.map(() => ({})));
  expect(bodies().map(({ ref }) => ref)).toEqual(refs);
});

test("the lease of a process that froze lapses, and that process then moves no cursor back", async () => {
  const now = setClock(3, 12);
  const { start, deliver, complete } = await notifiedProject();
  let thaw: ((value?: unknown) => void) | undefined;
  const send = vi.fn(() => new Promise((resolve) => (thaw = resolve)));
  const frozen = await start([{ send }]);
  await complete("w/1");
  await expect.poll(() => thaw).toBeDefined();
  await complete("w/2");

  const next = collector();
  expect((await deliver([next.target])).nextAt).toBeGreaterThanOrEqual(now + 30_000);
  expect(next.items).toEqual([]);
  setClock(3, 13);
  await deliver([next.target]);
  thaw?.();
  expect(await frozen.close()).toEqual({});
  expect(next.summaries()).toEqual(["w/1 completed", "w/2 completed"]);
  expect(send).toHaveBeenCalledOnce();
});

test("the night comes as one digest, without the questions that have closed", async () => {
  setClock(3, 22);
  const { deliver, run, complete } = await notifiedProject();
  const { target, items, summaries } = collector({ quiet: "23:00-07:00" });
  await deliver([target]);
  setClock(3, 23);
  await complete("w/done");
  const closed = await run("w/closed");
  await closed.ask("Old?");
  expect(await deliver([target])).toEqual({ nextAt: new Date(2031, 2, 4, 7).getTime() });
  setClock(4, 6, 59);
  await closed.answer();
  await (await run("w/open")).ask("New?");
  setClock(4, 7);
  await complete("w/morning");

  expect(await deliver([target])).toEqual({});
  expect(summaries()).toEqual([
    "2 notifications from awf, 1 waiting for you",
    "w/morning completed",
  ]);
  expect(items[0]).toMatchObject({ kind: "digest", items: [{ ref: "w/done" }, { text: "New?" }] });

  setClock(4, 23);
  const again = await run("w/again");
  await again.ask("Again?");
  await again.answer();
  setClock(5, 8);
  expect(await deliver([target])).toEqual({});
  expect(items).toHaveLength(2);
});

test("news that is over a day old comes as a digest too", async () => {
  setClock(3, 12);
  const { deliver, complete } = await notifiedProject();
  const { target, summaries } = collector();
  await deliver([target]);
  for (const ref of ["w/1", "w/2", "w/3"]) await complete(ref);
  setClock(5, 12);
  await deliver([target]);
  expect(summaries()).toEqual(["3 notifications from awf"]);
});

test.each([
  ["has been told before", true],
  ["is new", false],
])("a process that lacks the URL of a target that %s loses nothing", async (_, isKnown) => {
  const { deliver, complete, warnings } = await notifiedProject();
  const [first, second] = [await webhook(), await webhook()];
  await complete("w/before");
  if (isKnown) await deliver([{ url: first.url }]);
  expect(await deliver([{ url: undefined }])).toEqual({});
  await complete("w/1");
  expect(await deliver([{ url: undefined }])).toEqual({ lacksVariable: true });
  expect(warnings[0]).toMatch(/notify\[0] .* its url comes from a variable that is not set here/);

  await deliver([{ url: first.url }]);
  await deliver([{ url: second.url }]);
  expect(first.bodies()).toMatchObject([{ ref: "w/1" }]);
  expect(second.requests).toEqual([]);
});

test("a tick runs the configuration only when something may be pending", async () => {
  const { url, bodies } = await webhook();
  const loaded = vi.fn();
  vi.stubGlobal("configLoaded", loaded);
  onTestFinished(() => void vi.unstubAllGlobals());
  const { dir, place, complete, warnings } = await notifiedProject({
    "awf.config.ts": `configLoaded(); export default { notify: [{ url: "${url}" }] };`,
  });
  expect(await deliverNotifications(place)).toEqual({});
  loaded.mockClear();
  await sweepNotifications({ cwd: dir }, place.warn);
  expect(loaded).not.toHaveBeenCalled();

  await complete("w/1");
  await sweepNotifications({ cwd: dir }, place.warn);
  expect(bodies()).toMatchObject([{ ref: "w/1", kind: "ended", outcome: "completed" }]);
  expect(warnings).toEqual([]);
});
