import { answer, noAnswer, testWorkflow } from "@awf/testing";
import { defineWorkflow, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { ask, flow, gate, HOUR, items, result, withBoss } from "../test-support/flows.ts";

const asking = answer((turn) => ask(turn, "boss"));
const replies = (text, delay) => (event) => event.asks && event.reply(text, delay);
const work = (terms, options) => async (wf) => result((await withBoss(wf, terms)).a, options);

test("an agent reports, asks, and finishes with the answer; the holder reads all of it", async () => {
  const run = await flow(work({ timeout: "2h" }), {
    agents: {
      a: answer(async (turn) => {
        await turn.send("boss", "Found it.");
        return ask(turn, "boss", { options: ["merge", "keep"] });
      }),
    },
    participants: { boss: replies("neither", { after: "1h" }) },
  });
  expect(run.value).toBe("neither");
  expect(run.inbox).toMatchObject([
    { kind: "route", state: "opened", agent: "a", direction: "both", labels: { channel: "#ops" } },
    { kind: "message", id: "1.1", text: "Found it." },
    { kind: "message", id: "1.2", asks: true, options: ["merge", "keep"] },
    { kind: "answered", id: "1.2", answer: "neither", via: "test" },
    { kind: "route", state: "closed" },
    { kind: "ended", attempt: 1, outcome: "completed" },
  ]);
  expect(Date.parse(run.inbox[2].until) - Date.parse(run.inbox[2].at)).toBe(2 * HOUR);
});

test("the turn's deadline moves out by as long as the wait took", async () => {
  const run = await flow(work({}, { timeout: "1h" }), {
    agents: { a: answer((turn) => ask(turn, "boss").then(noAnswer.hang)) },
    participants: { boss: replies("go", { after: "30d" }) },
  });
  expect(run.value).toBe("timed-out");
  expect(run.usage[0].endedAt - run.usage[0].startedAt).toBe((30 * 24 + 1) * HOUR);
});

test("a route's timeout closes the question, and the agent goes on", async () => {
  const run = await flow(work({ timeout: "2h" }), {
    agents: { a: asking },
    participants: { boss: replies("late", { after: "2h" }) },
  });
  expect(run.value).toBe("failed: its time ran out");
  expect(items(run, "expired")).toMatchObject([{ id: "1.1", reason: "timeout" }]);
  expect(items(run, "answered")).toEqual([]);
});

test.each([
  ["stage", "timeout", (wf) => wf.stage("s", { timeout: "3h" }, () => work()(wf)), undefined],
  ["run", "attempt-ended", work(), "3h"],
])(
  "a deadline on the %s still holds, and closes the question",
  async (_on, reason, code, timeout) => {
    const run = await flow(code, { agents: { a: asking }, timeout });
    expect(run.ending.outcome).toBe("timed-out");
    expect(items(run, "expired")).toMatchObject([{ reason, at: items(run, "message")[0].until }]);
  },
);

test.each([
  ["released", ({ boss }) => boss.release("gone home")],
  ["cancelled", ({ a }) => a.close()],
  ["attempt-ended", (_ends, wf) => wf.stop("enough")],
])("an open question can end %s", async (reason, end) => {
  const asked = gate();
  const run = await flow(
    async (wf) => {
      const ends = await withBoss(wf);
      await Promise.all([result(ends.a), asked.opened.then(() => end(ends, wf))]);
    },
    { agents: { a: asking }, participants: { boss: (event) => event.asks && asked.release() } },
  );
  expect(items(run, "expired")).toMatchObject([{ id: "1.1", reason }]);
});

test("a question that outlives its turn keeps the run open, and its answer starts a turn", async () => {
  const heard = [];
  const briefly = async (wf) => (await wf.parallel([wf], work(), { timeout: "5m" }))[0];
  const run = await flow(briefly, {
    agents: {
      a: answer((turn) => {
        void turn.send("boss", "Which?", { awaitReply: true });
        return "did not wait";
      }),
    },
    messages: { a: ({ text }) => heard.push(text) },
    participants: { boss: replies("this one", { after: "9d" }) },
  });
  expect([run.value, heard]).toEqual(["did not wait", ["this one"]]);
  expect(run.usage[1].cause).toEqual({ message: { from: "boss" } });
});

test("a holder's message comes with an awaiting agent's reply, and after a busy agent's turn", async () => {
  const sent = gate();
  const own = [];
  const run = await flow(work(), {
    agents: {
      a: answer(async (turn) => {
        await ask(turn, "boss");
        await turn.send("boss", "Busy now.");
        await sent.opened;
        return turn.messages.map(({ text }) => text).join();
      }),
    },
    messages: { a: ({ text }) => own.push(text) },
    participants: {
      async boss(event) {
        if (event.kind !== "message") return;
        await event.send("a", event.asks ? "meanwhile" : "while busy");
        if (event.asks) await event.reply("answer", { after: "1h" });
        else sent.release();
      },
    },
  });
  expect([run.value, own]).toEqual(["meanwhile,answer", ["while busy"]]);
});

test("an answer whose turn fails unheard is kept for the agent's next turn", async () => {
  const run = await flow(
    async (wf) => {
      const { a } = await withBoss(wf);
      return [await result(a), await result(a)];
    },
    {
      agents: {
        a: [
          answer((turn) => ask(turn, "boss").then(() => noAnswer.failed("logged out"))),
          answer((turn) => turn.messages.map(({ text }) => text).join()),
        ],
      },
      participants: { boss: replies("precious") },
    },
  );
  expect(run.value).toEqual(["failed", "precious"]);
});

test("a holder is told of a message that can no longer be delivered", async () => {
  const sent = gate();
  const run = await flow(
    async (wf) => {
      const { a } = await withBoss(wf);
      await Promise.all([result(a), sent.opened.then(() => a.close())]);
    },
    {
      agents: { a: answer((turn) => turn.send("boss", "Started.").then(noAnswer.hang)) },
      participants: {
        boss: (event) => event.kind === "message" && event.send("a", "Stop.").then(sent.release),
      },
    },
  );
  expect(items(run, "undelivered")).toMatchObject([{ id: "1.2", text: "Stop.", kept: false }]);
});

test.each([
  ["an agent's", "a"],
  ["another participant's", "boss"],
  ["a reserved", "User"],
])("a participant cannot take %s key", async (_whose, key) => {
  const run = await flow((wf) => withBoss(wf).then(() => wf.participants.connect({ key })));
  expect(run.ending).toMatchObject({
    outcome: "failed",
    reason: expect.stringContaining(`"${key}"`),
  });
});

test.each([
  ["starts afresh when the person writes", undefined, true, [39, 39]],
  ["goes on, if the workflow set the cap", 40, true, [39]],
  ["goes on, in a run without events", undefined, false, [39]],
])("a route's count %s", async (_how, maxMessages, hasEvents, expected) => {
  const accepted = [];
  const workflow = defineWorkflow({
    meta: { name: "flow" },
    ...(hasEvents && { events: { stop: z.object({}) } }),
    async run(wf) {
      const keepAlive = hasEvents ? { window: "1h" } : undefined;
      const a = await wf.agents.open({ key: "a", runtime: "codex", keepAlive });
      const boss = await wf.participants.connect({ key: "boss" });
      await wf.messages.allow({ between: [a, boss], purpose: "Ask.", maxMessages });
      await result(a);
      await wf.sleep("rest", "10m");
    },
  });
  const chatter = async (message) => {
    let count = 0;
    while ((await message.send("boss", "More.")).kind === "sent") count++;
    accepted.push(count);
  };
  const boss = (event) =>
    event.kind === "route" && ["1m", "2m"].map((after) => event.send("Go.", { after }));
  await testWorkflow(workflow, {
    agents: { a: answer("ready") },
    messages: { a: chatter },
    participants: { boss },
  });
  expect(accepted).toEqual(expected);
});
