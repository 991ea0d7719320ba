import { answer, noAnswer, testWorkflow } from "@awf/testing";
import { defineWorkflow, Moment, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { ask, flow, HOUR, items, open, result, withBoss } from "../test-support/flows.ts";

const events = { ping: z.object({}), stop: z.object({}) };
const define = (run) => defineWorkflow({ meta: { name: "flow" }, events, run });
const event = (name, after) => ({ name, data: {}, after });
const ok = { "*": answer("ok") };

test.each([
  ["a race", (wf) => wf.race("abort", { ping: wf.signal("ping") })],
  ["a sleep", (wf) => wf.sleep("rest", "10m")],
  [
    "a step",
    (wf, done) =>
      wf.step("deploy", ({ signal }) => {
        if (wf.attempt > 1) done.push("deploy");
        return new Promise((_resolve, reject) => signal.addEventListener("abort", reject));
      }),
  ],
])("an item that was cancelled in %s gets no further in a wake", async (_, wait) => {
  const done = [];
  const workflow = define(async (wf) => {
    const [a] = await open(wf, "a");
    const lines = [
      () => wait(wf, done).then(() => done.push("went on")),
      async () => {
        throw new Error(`${await result(a)} ${await result(a)}`);
      },
    ];
    const failure = await wf.parallel(lines, (line) => line()).catch(({ message }) => message);
    return [failure, (await wf.race("next", { ping: wf.signal("ping") })).key];
  });
  const run = await testWorkflow(workflow, { agents: ok, events: [event("ping", "1h")] });
  expect([run.value, done]).toEqual([["ok ok", "ping"], []]);
});

test("items that beat a Date are not late for being replayed after it", async () => {
  const run = await flow(
    async (wf) => {
      const timeout = new Date(wf.now() + HOUR);
      const said = await wf.parallel(await open(wf, "a"), (a) => result(a), { timeout });
      await wf.sleep("rest", "2h");
      return said;
    },
    { agents: ok, park: true },
  );
  expect(run.value).toEqual(["ok"]);
});

test.each([
  ["other events", (wf, n) => ({ next: wf.signal(n === 1 ? "ping" : "stop") })],
  ["a new timer", (wf) => ({ tick: wf.timer("tick", "1h"), stop: wf.signal("stop") })],
])("a second select, on %s, is refused, since no wake could reach it", async (_, sources) => {
  const workflow = define(async (wf) => {
    for (const n of [1, 2]) for await (const _won of wf.select(sources(wf, n))) break;
  });
  const run = await testWorkflow(workflow, { events: [event("ping", "1h")] });
  expect(run.ending.reason).toMatch(/one wf.receive or wf.select loop.*use wf.race/);
});

const parent = define(() => undefined);

test("a hook's event is a new one in each wake", async () => {
  const workflow = define(async (wf) => {
    const [a] = await open(wf, "a");
    a.hooks.on(Moment.STOP, async () => void (await wf.emit(parent, "p", "ping", {})));
    for await (const _won of wf.select({ ping: wf.signal("ping") })) await result(a);
  });
  const pings = [event("ping", "1h"), event("ping", "2h")];
  expect((await testWorkflow(workflow, { agents: ok, events: pings })).emits).toHaveLength(2);
});

test("the event that told of a failure does not stand in for the one that tells of success", async () => {
  const code = async (wf) => {
    const said = await result((await open(wf, "a"))[0]);
    await wf.emit(parent, "same", "ping", {});
    await wf.emit(parent, "news", said === "ok" ? "ping" : "stop", {});
    if (said !== "ok") wf.stop(said);
    await wf.sleep("rest", "1h");
  };
  const earlier = await flow(code, { agents: { a: noAnswer.failed() }, park: true });
  const run = await flow(code, { earlier, agents: ok });
  expect(run.emits).toMatchObject([{ id: "news", name: "ping" }]);
  expect(run.emits[0].eventId).not.toBe(earlier.emits[1].eventId);
});

test.each([
  ["an agent's", (_wf, { a }) => result(a)],
  ["the workflow's", (wf, { boss }) => wf.agents.human("Which?", { ask: boss })],
])("%s question takes no reply once its stage has timed out", async (_, put) => {
  const replies = [];
  const run = await flow(
    async (wf) => {
      const ends = await withBoss(wf);
      await wf.stage("ask", { timeout: "1h" }, () => put(wf, ends)).catch(() => undefined);
      return result((await open(wf, "busy"))[0], { timeout: "2h" });
    },
    {
      park: true,
      agents: { a: answer((turn) => ask(turn, "boss")), busy: noAnswer.hang() },
      participants: {
        boss: async (item) => item.asks && replies.push(await item.reply("This.", { after: "2h" })),
      },
    },
  );
  expect(replies).toEqual([{ kind: "refused", code: "expired" }]);
  expect(run.inbox).toContainEqual(expect.objectContaining({ kind: "expired", reason: "timeout" }));
});

test("the post that told of a failure does not stand in for the one that tells of success", async () => {
  const code = async (wf) => {
    const { a, boss } = await withBoss(wf);
    const said = await result(a);
    await boss.post("Same.");
    await boss.post(said);
    if (said !== "ok") wf.stop(said);
    await wf.sleep("rest", "1h");
  };
  const earlier = await flow(code, { agents: { a: noAnswer.failed() }, park: true });
  const run = await flow(code, { earlier, agents: ok });
  expect(items(run, "post").map(({ text }) => text)).toEqual(["Same.", "failed", "ok"]);
});

test("a stage that failed is not entered again only to replay its failure", async () => {
  const workflow = define(async (wf) => {
    const [a] = await open(wf, "a");
    const build = () => wf.stage("build", async () => Promise.reject(new Error(await result(a))));
    await build().catch(build);
  });
  const run = await testWorkflow(workflow, { agents: { a: noAnswer.failed() } });
  expect(run.ending.reason).toMatch(/already failed.*number the name/);
});

test("a message to an agent that the loop opens is kept for its next turn", async () => {
  const workflow = define(async (wf) => {
    const boss = await wf.participants.connect({ key: "boss" });
    for await (const won of wf.select({ ping: wf.signal("ping"), stop: wf.signal("stop") })) {
      if (won.stop) continue;
      const [a] = await open(wf, "a");
      await wf.messages.allow({ between: [a, boss], purpose: "Talk." });
      await result(a);
    }
  });
  const run = await testWorkflow(workflow, {
    agents: ok,
    participants: { boss: (item) => item.kind === "route" && item.send("Hi.", { after: "1h" }) },
    events: [event("ping", "1h"), event("stop", "3h"), event("ping", "4h")],
  });
  expect(items(run, "undelivered")).toMatchObject([{ text: "Hi.", kept: true }]);
  expect(run.turnsOf("a").at(-1).messages).toMatchObject([{ text: "Hi." }]);
});
