import { answer, testWorkflow } from "@awf/testing";
import { defineWorkflow, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { flow, HOUR, open, result } from "../test-support/flows.ts";

const events = { ping: z.object({ n: z.number() }), stop: z.object({}) };
const define = (run) => defineWorkflow({ meta: { name: "flow" }, events, run });
const ping = (n, after) => ({ name: "ping", data: { n }, after });
const stop = (after) => ({ name: "stop", data: {}, after });

test.each([
  [
    "receive",
    async function* (wf) {
      for (;;) yield* await wf.receive();
    },
  ],
  [
    "select",
    async function* (wf) {
      for await (const won of wf.select({ ping: wf.signal("ping"), stop: wf.signal("stop") }))
        yield won[won.key];
    },
  ],
])("a %s loop gets a new turn for each event, though the prompt is the same", async (_, each) => {
  const workflow = define(async (wf) => {
    const [a] = await open(wf, "a");
    for await (const event of each(wf)) {
      if (event.name === "stop") return wf.attempt;
      wf.log(`${event.data.n}:${await result(a)}`);
    }
  });
  const run = await testWorkflow(workflow, {
    events: [ping(1, "1h"), ping(2, "2h"), ping(3, "3h"), stop("4h")],
    agents: { a: answer((turn) => `turn ${turn.n}`) },
  });
  expect(run.logs.map(({ message }) => message)).toEqual(["1:turn 1", "2:turn 2", "3:turn 3"]);
  expect(run.value).toBe(5);
});

test("a batch that was not acknowledged comes again, with its finished steps kept", async () => {
  const handled = [];
  const workflow = define(async (wf) => {
    for (;;) {
      for (const { name, data } of await wf.receive()) {
        if (name === "stop") return handled;
        await wf.step("handle", () => handled.push(data.n));
        if (data.n === 2 && !handled.includes("threw")) {
          handled.push("threw");
          throw new Error("in mid-batch");
        }
        handled.push(`after ${data.n}`);
      }
    }
  });
  const earlier = await testWorkflow(workflow, { events: [ping(1, "1h"), ping(2, "2h")] });
  const run = await testWorkflow(workflow, { earlier, events: [stop("1h")] });
  expect(run.value).toEqual([1, "after 1", 2, "threw", "after 2"]);
});

test("a race takes the earlier of two that are ready, and leaves the other", async () => {
  const workflow = define(async (wf) => {
    await wf.sleep("busy", "5h");
    const either = { ping: wf.signal("ping"), stop: wf.signal("stop") };
    return [(await wf.race("next", either)).key, (await wf.race("next", either)).key];
  });
  const run = await testWorkflow(workflow, { events: [ping(1, "2h"), stop("1h")] });
  expect(run.value).toEqual(["stop", "ping"]);
});

test("a timer that came due before an event beats it, however late the code looks", async () => {
  const workflow = define(async (wf) => {
    const late = wf.timer("late", "1h");
    await wf.sleep("busy", "5h");
    return (await wf.race("next", { ping: wf.signal("ping"), late })).key;
  });
  expect((await testWorkflow(workflow, { events: [ping(1, "2h")] })).value).toBe("late");
  expect((await testWorkflow(workflow, { events: [ping(1, "30m")] })).value).toBe("ping");
});

test("a 60-day timer keeps its time through the wakes before it", async () => {
  const workflow = define(async (wf) => {
    const began = wf.now();
    const due = wf.timer("due", "60d");
    for await (const won of wf.select({ ping: wf.signal("ping"), due })) {
      if (won.due) return [(wf.now() - began) / HOUR / 24, wf.attempt];
    }
  });
  const run = await testWorkflow(workflow, { events: [ping(1, "25d"), ping(2, "59d")] });
  expect(run.value).toEqual([60, 4]);
});

test("without events, the time-based calls wait in the process", async () => {
  const run = await flow(async (wf) => {
    const began = wf.now();
    await wf.sleep("rest", "1h");
    const { key } = await wf.race("first", { slow: "2h", quick: "1h" });
    return [key, (wf.now() - began) / HOUR, wf.attempt];
  });
  expect(run.value).toEqual(["quick", 2, 1]);
});

test("with events, a stage that has succeeded is reused wherever its name is entered", async () => {
  let prepared = 0;
  const workflow = define(async (wf) => {
    for await (const won of wf.select({ ping: wf.signal("ping"), stop: wf.signal("stop") })) {
      const value = await wf.stage("prepare", () => ++prepared);
      if (won.stop) return value;
    }
  });
  const run = await testWorkflow(workflow, { events: [ping(1), ping(2), stop("1h")] });
  expect([run.value, prepared]).toEqual([1, 1]);
});

test("keepAlive holds the run live for its window after each turn, and then it parks", async () => {
  const lapsed = [];
  const workflow = define(async (wf) => {
    const keepAlive = { window: "1h", onTimeout: (idle) => lapsed.push(idle === a && wf.attempt) };
    const a = await wf.agents.open({ key: "a", runtime: "codex", keepAlive });
    for await (const won of wf.select({ ping: wf.signal("ping") })) {
      await result(a);
      wf.log(`${won.ping.data.n} in attempt ${wf.attempt}`);
    }
  });
  const run = await testWorkflow(workflow, {
    event: { name: "ping", data: { n: 1 } },
    events: [ping(2, "50m"), ping(3, "100m"), ping(4, "3h")],
    agents: { a: answer("ok") },
  });
  expect(run.logs.map(({ message }) => message)).toEqual([
    "1 in attempt 1",
    "2 in attempt 1",
    "3 in attempt 1",
    "4 in attempt 2",
  ]);
  expect(lapsed).toEqual([1, 2]);
});

test.each([
  [(wf) => wf.stage("s", () => wf.receive()), /outside any stage/],
  [(wf) => wf.signal("pong"), /declares no event "pong".*ping, stop/],
  [(wf) => wf.race("r", {}), /at least one branch/],
  [(wf) => wf.race("r", { key: "1h" }), /cannot be named "key"/],
  [(wf) => wf.race("r", { a: 5 }), /must be a wf.signal/],
  [(wf) => wf.sleep("s", "2 hours"), /2 hours/],
])("misuse %# says what is wrong", async (code, message) => {
  expect((await testWorkflow(define(code))).ending.reason).toMatch(message);
});

test("a loop may open and close one key in each pass, whether or not it parks between", async () => {
  const workflow = define(async (wf) => {
    for await (const _won of wf.select({ ping: wf.signal("ping") })) {
      const [a] = await open(wf, "a");
      wf.log(`${await result(a)} in attempt ${wf.attempt}`);
      await a.close();
    }
  });
  const run = await testWorkflow(workflow, {
    event: { name: "ping", data: { n: 1 } },
    events: [{ ...ping(2), during: "a#1" }, ping(3, "1h")],
    agents: { a: answer(({ n }) => `turn ${n}`) },
  });
  expect(run.logs.map(({ message }) => message)).toEqual([
    "turn 1 in attempt 1",
    "turn 2 in attempt 1",
    "turn 3 in attempt 2",
  ]);
});
