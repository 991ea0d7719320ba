import { readdir } from "node:fs/promises";
import { answer, noAnswer, testWorkflow } from "@awf/testing";
import { defineWorkflow, tool, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { ask, flow, gate, open, result, withBoss } from "../test-support/flows.ts";

const echo = answer((turn) => `${turn.prompt}${turn.n}`);
const prompts = (run, key) => run.turnsOf(key).map(({ prompt }) => prompt);
const say = (agent, prompt) => result(agent, { prompt });
/** Ends the first attempt here, so that a second can replay what came before. */
const stopOnce = (wf) => wf.attempt === 1 && wf.stop("once");

test("a later attempt is handed each kind of step, and does none again", async () => {
  const done = [];
  const code = async (wf) => {
    const count = tool({ description: "Counts.", handler: () => done.push("tool") });
    const a = await wf.agents.open({ key: "a", runtime: "codex", tools: { count } });
    a.watch((_agent, _session, { kind }) => kind === "begins" && done.push("watcher"));
    const boss = await wf.participants.connect({ key: "boss" });
    const began = wf.now();
    const { outcome } = await a.run({ prompt: "Work." });
    await boss.post("Done.");
    const pushed = await wf.step("push", () => done.push("push"));
    const said = await wf.agents.human("Colour?");
    await wf.sleep("rest", "1h");
    stopOnce(wf);
    return [outcome.value, outcome.toolCalls.length, pushed, said, wf.now() - began];
  };
  const agents = { a: answer((turn) => turn.tool("count").then(() => "worked")) };
  const earlier = await flow(code, { agents, user: ["red"] });
  const run = await flow(code, { earlier });

  expect(run.value).toEqual(["worked", 1, 3, "red", 3_600_000]);
  expect(done).toEqual(["watcher", "tool", "push"]);
  expect(run.inbox.filter(({ kind }) => kind === "post")).toHaveLength(1);
});

test("a changed prompt reruns the review after it, and the push, but nothing before", async () => {
  const pushed = [];
  const version = (task) => async (wf) => {
    const [writer, reviewer] = await open(wf, "writer", "reviewer");
    await say(writer, "Plan.");
    await say(writer, task);
    const verdict = await say(reviewer, "Review.");
    await wf.step("push", () => pushed.push(verdict));
    stopOnce(wf);
  };
  const agents = { "*": echo };
  const earlier = await flow(version("Build."), { agents });
  const run = await flow(version("Build it better."), { earlier, agents });

  expect(prompts(run, "writer")).toEqual(["Build it better."]);
  expect(pushed).toEqual(["Review.1", "Review.2"]);
});

test.each([
  ["is kept while it fits a changed schema", z.number().min(0).describe("How many"), 1],
  ["is redone by a continue once it no longer fits", z.number().min(2), 2],
])("a turn's value %s", async (_, n, expected) => {
  const version = (schema) => async (wf) => {
    const [a] = await open(wf, "a");
    const value = await result(a, { schema });
    stopOnce(wf);
    return value;
  };
  const [Old, New] = [z.object({ n: z.number() }), z.object({ n })];
  const earlier = await flow(version(Old), { agents: { a: answer(Old, { n: 1 }) } });
  const run = await flow(version(New), { earlier, agents: { a: answer(New, { n: 2 }) } });
  expect(run.value).toEqual({ n: expected });
});

test("a change in one item spares its siblings, and reruns what follows the join", async () => {
  const version = (tasks) => async (wf) => {
    const [x, y, judge] = await open(wf, "x", "y", "judge");
    await wf.parallel([x, y], async (agent, index) => {
      await say(agent, tasks[index]);
      await say(agent, "Check.");
    });
    await say(judge, "Approve?");
    stopOnce(wf);
  };
  const agents = { "*": echo };
  const earlier = await flow(version(["One.", "Two."]), { agents });
  const run = await flow(version(["One.", "Three."]), { earlier, agents });

  expect(["x", "y", "judge"].map((key) => prompts(run, key))).toEqual([
    [],
    ["Three.", "Check."],
    ["Approve?"],
  ]);
});

test("a rerun that was cut short still keeps the old approval from being replayed", async () => {
  const version = (task) => async (wf) => {
    const [writer, reviewer] = await open(wf, "writer", "reviewer");
    await say(writer, task);
    if (wf.attempt === 2) wf.stop("cut short");
    const verdict = await say(reviewer, "Review.");
    stopOnce(wf);
    return verdict;
  };
  const agents = { "*": echo };
  const first = await flow(version("Old."), { agents });
  const second = await flow(version("New."), { earlier: first, agents });
  const third = await flow(version("New."), { earlier: second, agents });

  expect(prompts(third, "writer")).toEqual([]);
  expect(third.value).toBe("Review.2");
});

test("items that share an agent and finish in another order get their own results", async () => {
  const code = async (wf) => {
    const [shared] = await open(wf, "shared");
    const ahead = gate();
    const first = wf.attempt === 1 ? "x" : "y";
    const said = await wf.parallel(["x", "y"], async (item) => {
      if (item !== first) await ahead.opened;
      const value = await say(shared, "Same.");
      const stamp = await wf.step("stamp", () => `${item}@${wf.attempt}`);
      ahead.release();
      return `${value} ${stamp}`;
    });
    stopOnce(wf);
    return said;
  };
  const earlier = await flow(code, { agents: { shared: echo } });
  expect((await flow(code, { earlier })).value).toEqual(["Same.1 x@1", "Same.2 y@1"]);
});

test("a continue tries the failure that ended the run, not one that the code got past", async () => {
  const code = async (wf) => {
    const [a] = await open(wf, "a");
    const said = [await say(a, "Optional."), await say(a, "Build."), await say(a, "Check.")];
    return said[2] === "failed" ? wf.stop("no check") : said;
  };
  const broken = noAnswer.failed("broken", { retryable: false });
  const earlier = await flow(code, { agents: { a: [broken, answer("built"), broken] } });
  const run = await flow(code, { earlier, agents: { a: [answer("checked")] } });
  expect(run.value).toEqual(["failed", "built", "checked"]);
});

test("a step that threw is tried again by a continue, and replayed by a wake", async () => {
  let tries = 0;
  const push = (wf) =>
    wf.step("push", () => {
      if (++tries === 1) throw Object.assign(new Error("rejected"), { code: "EPUSH" });
      return "pushed";
    });
  const earlier = await flow(push);
  expect(earlier.ending).toMatchObject({ outcome: "failed", reason: "rejected" });
  expect((await flow(push, { earlier })).value).toBe("pushed");

  tries = 0;
  const woken = await flow(
    async (wf) => {
      const code = await push(wf).catch((error) => error.code);
      await wf.sleep("rest", "1h");
      return [code, wf.attempt];
    },
    { park: true },
  );
  expect(woken.value).toEqual(["EPUSH", 2]);
  expect(tries).toBe(1);
});

test.each([
  ["no longer fits", { version: "1.1.0", result: z.number() }],
  ["comes from another major version", { version: "2.0.0", result: z.string() }],
])("a stage whose value %s stops the run, and names --from-stage", async (_, today) => {
  const version = ({ version, result }, value) =>
    defineWorkflow({
      meta: { name: "flow", version },
      async run(wf) {
        const planned = await wf.stage("plan", { result }, () => value);
        stopOnce(wf);
        return planned;
      },
    });
  const earlier = await testWorkflow(version({ version: "1.0.0", result: z.string() }, "old"));
  const value = today.version === "2.0.0" ? "new" : 7;
  const stopped = await testWorkflow(version(today, value), { earlier });
  expect(stopped.ending.reason).toContain("--from-stage plan");

  const run = await testWorkflow(version(today, value), { earlier: stopped, fromStage: "plan" });
  expect(run.value).toBe(value);
});

test("a question keeps its id and its route across a park, and is asked once", async () => {
  const run = await flow(async (wf) => [await result((await withBoss(wf)).a), wf.attempt], {
    park: true,
    agents: { a: answer((turn) => ask(turn, "boss")) },
    participants: { boss: (event) => event.asks && event.reply("This.", { after: "3d" }) },
  });
  expect(run.value).toEqual(["This.", 2]);
  expect(run.inbox.map(({ state, id, outcome }) => state ?? id ?? outcome)).toEqual([
    "opened",
    "1.1",
    "parked",
    "1.1",
    "closed",
    "completed",
  ]);
});

test("a question's timeout goes on counting while the run is parked", async () => {
  const run = await flow(
    async (wf) => {
      const began = wf.now();
      const said = await result((await withBoss(wf, { timeout: "2d" })).a);
      return [said, wf.now() - began];
    },
    { park: true, agents: { a: answer((turn) => ask(turn, "boss")) } },
  );
  expect(run.value).toEqual([expect.stringMatching(/^failed/), 2 * 86_400_000]);
});

test("a question that today's code never comes back to ends with the attempt", async () => {
  const earlier = await flow(async (wf) => result((await withBoss(wf)).a), {
    park: true,
    agents: { a: answer((turn) => ask(turn, "boss")) },
  });
  const run = await flow((wf) => wf.sleep("rest", "1h"), { earlier });
  expect(run.ending.outcome).toBe("completed");
  expect(run.inbox).toContainEqual(
    expect.objectContaining({ kind: "expired", id: "1.1", reason: "attempt-ended" }),
  );
});

test.each([
  ["a worktree", (wf) => wf.worktree("w")],
  ["reading a folder", () => readdir(".")],
])("an answer waits for code that is held up by %s on its way back", async (_, holdUp) => {
  const run = await flow(
    async (wf) => {
      const { a } = await withBoss(wf);
      await holdUp(wf);
      return result(a);
    },
    {
      park: true,
      agents: { a: answer((turn) => ask(turn, "boss")) },
      participants: { boss: (event) => event.asks && event.reply(event.id, { after: "1h" }) },
    },
  );
  expect(run.value).toBe("1.1");
});
