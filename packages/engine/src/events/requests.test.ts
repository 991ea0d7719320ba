import { answer, testWorkflow } from "@awf/testing";
import { defineWorkflow, ParticipantReply, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { HOUR, open, result } from "../test-support/flows.ts";

const events = { "owner:reply": ParticipantReply, ping: z.object({}) };
const define = (run) =>
  defineWorkflow({
    meta: { name: "flow" },
    events,
    run: async (wf) => run(wf, await wf.participants.connect({ key: "owner" })),
  });
const reply = (text, after) => ({ name: "owner:reply", data: { text }, after });

/** What a holder reads of requests, a line each. */
function story({ inbox }) {
  return inbox
    .filter(({ kind }) => ["request", "answered", "expired"].includes(kind))
    .map(({ kind, id, text, answer, reason }) =>
      [id, kind, text ?? answer ?? reason].join(" ").trim(),
    );
}

test("waits that follow each other, across parks and a quick step, are one request", async () => {
  const workflow = define(async (wf, owner) => {
    for (let hour = 0; ; hour++) {
      await wf.step("email", () => "sent");
      await owner.post(`Hour ${hour}.`);
      if ((await wf.race("decision", { owner, reminder: "1h" })).owner) return hour;
    }
  });
  const run = await testWorkflow(workflow, { events: [reply("Yes.", "150m")] });
  expect(story(run)).toEqual([
    ...["1.r1 request Hour 0.", "1.r1 request Hour 1.", "1.r1 request Hour 2."],
    "1.r1 answered Yes.",
  ]);
  for (const { at, until } of run.inbox.filter(({ kind }) => kind === "request"))
    expect(Date.parse(until) - Date.parse(at)).toBe(HOUR);
});

test("a wake that replays the wait adds nothing, and a second wait is a new request", async () => {
  const workflow = define((wf, owner) =>
    wf.parallel(["ask", "nap"], async (key) => {
      if (key === "nap") return wf.sleep("nap", "1h");
      await wf.race("first", { owner });
      await wf.race("second", { it: wf.signal("owner:reply") });
    }),
  );
  const run = await testWorkflow(workflow, { events: [reply("One.", "2h"), reply("Two.", "3h")] });
  expect(story(run)).toEqual([
    ...["1.r1 request", "1.r1 answered One."],
    ...["3.r1 request", "3.r1 answered Two."],
  ]);
});

test("of two waits at once, the one that a reply leaves waiting gets a new request", async () => {
  const workflow = define((wf, owner) =>
    wf.parallel(["1h", "5h"], async (limit) => (await wf.race("it", { owner, limit })).key),
  );
  const run = await testWorkflow(workflow, { events: [reply("Yes.", "10m")] });
  expect([...run.value].sort()).toEqual(["limit", "owner"]);
  expect([...new Set(story(run))]).toEqual([
    ...["1.r1 request", "1.r1 answered Yes."],
    ...["2.r1 request", "2.r1 expired attempt-ended"],
  ]);
});

/** Each item asks for itself, reminds after `remind`, and gives up after `limit`. */
const askingItems = (items) =>
  define((wf, owner) =>
    wf.parallel(items, async ({ name, remind = "9d", limit = "9d" }) => {
      const end = wf.timer("limit", limit);
      await owner.post(`${name}?`);
      for (;;) {
        const won = await wf.race("it", { owner, remind, end });
        if (!won.remind) return `${name}: ${won.owner?.text ?? "nothing"}`;
        await owner.post(`${name}, again?`);
      }
    }),
  );

test("items that each post and wait take turns, each with its own post and id", async () => {
  const run = await testWorkflow(
    askingItems([{ name: "A", limit: "1h" }, { name: "B" }, { name: "C" }]),
    {
      events: [reply("One.", "2h"), reply("Two.", "3h")],
    },
  );
  expect(run.value).toEqual(["A: nothing", "B: One.", "C: Two."]);
  expect(story(run)).toEqual([
    ...["1.r1 request A?", "1.r1 expired timeout"],
    ...["2.r1 request B?", "2.r1 answered One."],
    ...["3.r1 request C?", "3.r1 answered Two."],
  ]);
});

test("an item keeps the request through its reminder, and gets the reply to it", async () => {
  const run = await testWorkflow(askingItems([{ name: "A", remind: "90m" }, { name: "B" }]), {
    events: [reply("One.", "2h"), reply("Two.", "150m")],
  });
  expect(story(run)).toEqual([
    ...["1.r1 request A?", "1.r1 request A, again?", "1.r1 answered One."],
    ...["3.r1 request B?", "3.r1 answered Two."],
  ]);
  expect(run.value).toEqual(["A: One.", "B: Two."]);
});

let endTurn = (_) => {};
const longTurn = (wf) =>
  wf.parallel(["work", "time"], async (key) => {
    if (key === "work") return result((await open(wf, "a"))[0]);
    await wf.sleep("nap", "10m");
    endTurn("done");
  });

test.each([
  ["parks on something else", (wf) => wf.sleep("nap", "1d"), "timeout", 0],
  ["goes on to a long turn", longTurn, "timeout", 5000],
  ["releases the participant", (_, owner) => owner.release(), "released", 0],
])("a request closes when the code %s", async (_, next, reason, delay) => {
  const workflow = define(async (wf, owner) => {
    await wf.race("decision", { owner, limit: "1h" });
    await next(wf, owner);
  });
  const slow = answer(() => new Promise((resolve) => (endTurn = resolve)));
  const run = await testWorkflow(workflow, { agents: next === longTurn ? { a: slow } : {} });
  expect(story(run)).toEqual(["1.r1 request", `1.r1 expired ${reason}`]);
  const closedAt = Date.parse(run.inbox.find(({ kind }) => kind === "expired").at);
  expect(closedAt - run.timers[0].at).toBe(delay);
});

test("a select loop has a request while it waits, and a reply that came first needs none", async () => {
  const workflow = define(async (wf, owner) => {
    await wf.sleep("nap", "2h");
    for await (const won of wf.select({ owner, ping: wf.signal("ping") }))
      if (won.owner?.text === "Bye.") return;
  });
  const ping = { name: "ping", data: {}, after: "3h" };
  const run = await testWorkflow(workflow, {
    events: [reply("Early.", "1h"), ping, reply("Bye.", "4h")],
  });
  expect(story(run)).toEqual(["3.r1 request", "3.r1 answered Bye."]);
});

test("a held run keeps its request, and code that no longer waits closes it", async () => {
  const waiting = define(async (wf, owner) => {
    await wf.step("first", () => 1);
    await wf.race("decision", { owner, ping: wf.signal("ping") });
  });
  const earlier = await testWorkflow(waiting);
  const ping = { name: "ping", data: {} };
  const held = await testWorkflow(
    define((wf) => wf.step("other", () => 1)),
    { earlier, wake: true, events: [{ ...ping, after: "1h" }] },
  );
  expect([held.held?.code, ...story(held)]).toEqual(["changed", "1.r1 request"]);

  const notWaiting = define(async (wf) => {
    await wf.step("first", () => 1);
    await wf.race("decision", { ping: wf.signal("ping") });
    await wf.race("again", { ping: wf.signal("ping") });
  });
  const mended = await testWorkflow(notWaiting, { earlier: held });
  expect(story(mended)).toEqual(["1.r1 request", "1.r1 expired cancelled"]);
});
