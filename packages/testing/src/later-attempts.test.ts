import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { defineWorkflow, ParticipantReply, tool, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer, noAnswer, testWorkflow } from "./index.ts";

const HOUR = 3_600_000;
const define = (run, more) => defineWorkflow({ meta: { name: "flow" }, run, ...more });
const events = { ping: z.object({ n: z.number() }), stop: z.object({}) };
const ping = (n, more) => ({ name: "ping", data: { n }, ...more });
const stop = (more) => ({ name: "stop", data: {}, ...more });

const collector = define(
  async (wf) => {
    const seen = [];
    for (;;) {
      const won = await wf.race("next", { ping: wf.signal("ping"), stop: wf.signal("stop") });
      if (won.stop) return seen;
      seen.push([won.ping.data.n, (won.ping.at - wf.started.at) / HOUR]);
    }
  },
  { events, starts: ["ping"] },
);

test("events come at their times, and a repeated id comes once", async () => {
  const run = await testWorkflow(collector, {
    event: ping(1),
    events: [
      ping(3, { after: "2d", id: "x" }),
      ping(2, { after: "3h" }),
      ping(4, { after: "3d", id: "x" }),
      stop({ after: "60d" }),
      ping(5, { after: "61d" }),
    ],
  });
  expect(run.value).toEqual([
    [1, 0],
    [2, 3],
    [3, 48],
  ]);
});

test("with nothing scheduled the test ends parked, and `earlier` goes on from there", async () => {
  const earlier = await testWorkflow(collector, {
    event: ping(1),
    events: [ping(2, { after: "1h" })],
  });
  expect(earlier.ending.outcome).toBe("parked");
  const run = await testWorkflow(collector, {
    earlier,
    event: ping(3),
    events: [ping(4, { after: "2h" }), stop({ after: "3h" })],
  });
  expect(run.value).toEqual([
    [1, 0],
    [2, 1],
    [3, 1],
    [4, 3],
  ]);
});

test("an event can come during a turn", async () => {
  const workflow = define(
    async (wf) => {
      const a = await wf.agents.open({ key: "a", runtime: "codex" });
      const keys = [];
      for (let n = 0; n < 3; n++) {
        await a.run({ prompt: "Go." });
        keys.push((await wf.race("pinged", { ping: wf.signal("ping"), quiet: "1m" })).key);
      }
      return keys;
    },
    { events },
  );
  const run = await testWorkflow(workflow, {
    agents: { a: [answer("1"), answer("2"), answer("3")] },
    events: [ping(1, { during: "a#2" })],
  });
  expect(run.value).toEqual(["quiet", "ping", "quiet"]);
  expect(run.turnsOf("a").map(({ n }) => n)).toEqual([1, 2, 3]);
});

test("a participant answers a post, and the result lists timers and emits", async () => {
  const workflow = define(
    async (wf) => {
      const boss = await wf.participants.connect({ key: "boss" });
      await boss.post("Ship?");
      const late = wf.timer("late", "1d");
      const won = await wf.race("verdict", { boss, late });
      late.cancel();
      await wf.emit(collector, "other", "ping", { n: 1 }, { eventId: "e" });
      await wf.sleep("rest", "1h");
      return won.boss;
    },
    { events: { "boss:reply": ParticipantReply } },
  );
  const boss = (post) => post.reply(`${post.text} Yes.`, { after: "3h", author: "b" });
  const run = await testWorkflow(workflow, { participants: { boss } });
  expect(run.value).toMatchObject({ text: "Ship? Yes.", author: "b" });
  expect(run.timers.map(({ name, at, setAt, cancelled }) => [name, at - setAt, cancelled])).toEqual(
    [
      ["late", 24 * HOUR, true],
      ["rest", HOUR, false],
    ],
  );
  expect(run.emits).toEqual([
    { workflow: "flow", id: "other", name: "ping", data: { n: 1 }, eventId: "e" },
  ]);
});

test("after a park a script starts again with the same entry, and repeats nothing", async () => {
  let counted = 0;
  let starts = 0;
  const workflow = define(async (wf) => {
    const count = tool({ description: "Counts.", handler: () => ++counted });
    const a = await wf.agents.open({ key: "a", runtime: "codex", tools: { count } });
    const boss = await wf.participants.connect({ key: "boss" });
    await wf.messages.allow({ from: a, to: boss, purpose: "Ask." });
    const said = [];
    for (const prompt of ["One.", "Two."]) said.push((await a.run({ prompt })).outcome.value);
    return said;
  });
  const asking = answer(async (turn) => {
    starts++;
    const refused = await turn.send("nobody", "Hello.");
    await turn.send("boss", "Starting.");
    const { value } = await turn.tool("count");
    const own = await turn.ask("Colour?");
    const first = await turn.send("boss", "First?", { awaitReply: true });
    const second = await turn.send("boss", `Second, at start ${starts}?`, { awaitReply: true });
    return [refused.kind, value, own, first.text, second.text].join();
  });
  const run = await testWorkflow(workflow, {
    park: true,
    user: ["red"],
    agents: { a: [asking, answer("plain")] },
    participants: { boss: (event) => event.asks && event.reply(event.text[0], { after: "1d" }) },
  });
  expect(run.value).toEqual(["refused,1,red,F,S", "plain"]);
  expect(starts).toBe(3);
  expect(run.messagesOf("boss").map(({ text }) => text)).toEqual([
    "Starting.",
    "First?",
    "Second, at start 2?",
  ]);
});

const staged = define(
  async (wf, { name }) => {
    const a = await wf.agents.open({ key: "a", runtime: "codex" });
    const say = async (prompt) => {
      const { outcome } = await a.run({ prompt });
      return outcome.answered ? outcome.value : wf.stop(outcome.reason);
    };
    const plan = await wf.stage("plan", { result: z.string() }, () => say("Plan."));
    const built = await wf.stage("build", { result: z.string() }, async () =>
      [await say("Build."), await say("Check.")].join(),
    );
    return [wf.runId, name, await readFile(join(wf.cwd, "note"), "utf8"), plan, built].join();
  },
  { args: z.object({ name: z.string() }) },
);
const stopped = () =>
  testWorkflow(staged, {
    id: "one",
    args: { name: "x" },
    agents: { a: [answer("p"), answer("b"), noAnswer.failed()] },
  });

test.each([
  [{}, ["Check."], "p,b,4"],
  [{ redo: true }, ["Build.", "Check."], "p,4,5"],
  [{ fromStage: "plan" }, ["Plan.", "Build.", "Check."], "4,5,6"],
])("`earlier` with %o keeps the id, args and folder, and runs %o", async (how, prompts, said) => {
  const earlier = await stopped();
  const a = prompts.map(() =>
    answer((turn) => writeFile(join(earlier.cwd, "note"), "kept").then(() => String(turn.n))),
  );
  const run = await testWorkflow(staged, { earlier, ...how, agents: { a } });
  expect(run.turnsOf("a").map(({ prompt }) => prompt)).toEqual(prompts);
  expect(run.value).toBe(`one,x,kept,${said}`);
});

test.each([
  [{ event: { name: "pong", data: {} } }, /`event`: .*pong.*ping/],
  [{ event: stop() }, /"stop" is not in the workflow's `starts`/],
  [{ events: [ping("1")] }, /`events\[0\]`: [^$]*n/],
  [{ events: ping(1) }, /must be a list/],
  [{ events: [ping(1, { at: "1h" })] }, /no option "at"/],
  [{ events: [ping(1, { during: "a" })] }, /writer#2/],
  [{ events: [ping(1, { during: "a#1", after: "1h" })] }, /not both/],
  [{ events: [ping(1, { during: "a#1" })] }, /never sent, since a#1 never came/],
  [{ redo: true }, /`redo` needs `earlier`/],
  [{ earlier: {} }, /`earlier` must be/],
])("the test fails on %j", async (options, message) => {
  await expect(testWorkflow(collector, options)).rejects.toThrow(message);
});

test("`earlier` refuses other args", async () => {
  const options = { earlier: await stopped(), args: { name: "y" } };
  await expect(testWorkflow(staged, options)).rejects.toThrow("keeps its `args`");
});

test("a run that wakes for ever fails the test", async () => {
  const workflow = define(async (wf) => {
    for (;;) await wf.sleep("again", "1d");
  });
  await expect(testWorkflow(workflow, { park: true })).rejects.toThrow(
    /woke \d+ times with no input/,
  );
});
