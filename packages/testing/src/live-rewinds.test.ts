import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { RunRecord } from "@awf/core";
import { scratchRepository } from "@awf/git/test-support/scratch-repository";
import { defineWorkflow, Moment } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer, noAnswer, testWorkflow } from "./index.ts";
import { killable } from "./killable.ts";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { testRun } from "./test-run.ts";
import { VirtualClock } from "./virtual-clock.ts";

const HOUR = 3_600_000;

/**
 * Runs `item` as the item "a", beside one whose turn takes ten hours. Then the run parks, so that a
 * wake replays it all. `scripts` is given the world outside the run.
 */
async function beside(item, scripts, { cut, list = {}, before, other, continues } = {}) {
  const store = new MemoryStore();
  const clock = new VirtualClock(0);
  const record = new RunRecord(store, "flow/test", () => clock.now());
  const hours = (count) => new Promise((resolve) => clock.at(clock.now() + count * HOUR, resolve));
  const outside = async (command) => {
    await record.catchUp();
    const { refusal } = await record.submit({ ...command, position: record.state.position });
    if (refusal) throw new Error(refusal.error);
  };
  const retry = (terms) => {
    const items = [{ step: "parallel#1[0]/", key: "a" }];
    return outside({ type: "request-retry", items, mayRepeat: "any", ...terms });
  };
  const workflow = defineWorkflow({
    meta: { name: "flow" },
    async run(wf) {
      const shared = await before?.(wf);
      const slow = async () =>
        say(await wf.agents.open({ key: "slow", runtime: "codex" }), "Toil.");
      const each = (key) => (key === "a" ? item(wf, shared, hours) : (other ?? slow)(wf, shared));
      const results = await wf.parallel(["a", "b"], each, { key: String, ...list });
      await wf.sleep("a night", "8h");
      return results;
    },
  });
  const { agents, ...options } = scripts({ hours, retry, outside });
  const points = [];
  const dies = (point) => points.push([point, clock.now()]) === cut;
  const intercept = (process) => killable(process, dies);
  const rig = {
    cwd: "/",
    checkOut: async () => [],
    store,
    clock,
    intercept,
    purelyVirtual: true,
    wakesAfterCrash: !continues,
  };
  const slow = answer(() => hours(10).then(() => "toiled"));
  const finished = await runOn(rig, workflow, {
    agents: { slow, ...agents },
    park: true,
    ...options,
  });
  const run = testRun(finished);
  const all = (type) => finished.entries.filter((entry) => entry.type === type);
  return { run, all, points };
}

async function say(agent, prompt) {
  const { outcome } = await agent.run({ prompt, timeout: "1d" });
  return outcome.answered ? outcome.value : outcome.kind;
}

async function assumer(wf, spec = {}) {
  const { cwd } = await wf.worktree("a");
  const dev = await wf.agents.open({ key: "dev", runtime: "claude", cwd, ...spec });
  const lead = await wf.participants.connect({ key: "lead" });
  await wf.messages.allow({ from: dev, to: lead, purpose: "Scope.", assume: true });
  return { cwd, dev, lead };
}

/** Asks its prompt if that is a question, unless it has been overruled on it. */
function asking(then = () => undefined) {
  return answer(async (turn) => {
    const prompt = turn.prompt.split("\n").at(-1);
    if (!prompt.endsWith("?") || turn.prompt.includes("overruled"))
      return (await then(turn)) ?? `did ${prompt}`;
    const sent = await turn.send("lead", prompt, { awaitReply: true, assume: "Yes" });
    return (await then(turn)) ?? `${sent.kind} ${prompt}`;
  });
}

/** `plan` gives each question's answer, and its delay in hours. */
function answering(plan, hours) {
  return async ({ kind, text, reply }) => {
    if (kind !== "message") return;
    const [words, after] = plan[text];
    await hours(after);
    await reply(words);
  };
}

const overruling =
  (plan, more = () => ({}), then) =>
  (world) => {
    const { agents, ...rest } = more(world);
    return {
      agents: { dev: asking(then?.(world)), ...agents },
      participants: { lead: answering(plan, world.hours) },
      ...rest,
    };
  };

/** Every rewind was in the first attempt, and the other item's one turn ran to its end. */
function expectInPlace({ run, all }, rewinds = 1) {
  expect(all("rewound")).toHaveLength(rewinds);
  const [, second] = all("attempt-started");
  for (const { at } of all("rewound")) expect(at).toBeLessThan(second.at);
  expect(run.promptsOf("slow")).toHaveLength(1);
  expect(run.value[1].value ?? run.value[1]).toBe("toiled");
}

const ticket = (effects) => async (wf) => {
  const { cwd, dev, lead } = await assumer(wf);
  try {
    await wf.step("fetch", () => void effects.push("fetch"));
    const began = wf.now();
    const plan = await say(dev, "Plan.");
    const work = await say(dev, "Keep it?");
    const reviewer = await wf.agents.open({ key: "reviewer", runtime: "codex", cwd });
    const review = await say(reviewer, `Review: ${work}`);
    await wf.step("push", () => void effects.push(`push ${work}`));
    return [began, plan, work, review];
  } finally {
    wf.log("leaving");
    await dev.close();
    await lead.release();
  }
};
const reviewing = (takes) => (world) => ({
  agents: { reviewer: answer(({ prompt }) => world.hours(takes).then(() => prompt)) },
});
const TICKET = [0, "did Plan.", "did Keep it?", "Review: did Keep it?"];

test.each([
  ["waits for the confirmation", 0.5, 2],
  ["is in a turn", 2, 1],
])("an item that %s is rewound, while another's turn goes on", async (_name, takes, reviewed) => {
  const effects = [];
  const scripts = overruling({ "Keep it?": ["No", 1] }, reviewing(takes));
  const played = await beside(ticket(effects), scripts);
  const { run, all } = played;
  expectInPlace(played);
  expect(run.value[0]).toEqual(TICKET);
  expect(effects).toEqual(["fetch", "push did Keep it?"]);
  expect(all("rewound")[0].at).toBe(HOUR);
  const reviews = run.usage.filter((it) => it.agent === "reviewer");
  expect(reviews.filter(({ outcome }) => outcome === "answered")).toHaveLength(reviewed);
  expect(run.turnsOf("dev").filter(({ prompt }) => prompt === "Plan.")).toHaveLength(1);
  const sessions = all("turn-started").filter(({ agent }) => agent === "dev");
  expect(new Set(sessions.map(({ session }) => session.id)).size).toBe(1);
  // The old function's `finally` and its end count for nothing.
  expect(run.logs.filter(({ message }) => message === "leaving")).toHaveLength(1);
  expect(all("agent-closed")[0].at).toBe((1 + takes) * HOUR);
  expect(all("item-ended")).toMatchObject([{ ok: true }, { ok: true }]);
});

test("a kill at any point of a live rewind changes nothing of the result", async () => {
  const play = async (cut) => {
    const effects = [];
    const scripts = overruling({ "Keep it?": ["No", 1] }, reviewing(2));
    return { effects, ...(await beside(ticket(effects), scripts, { cut })) };
  };
  const cuts = (await play()).points.flatMap(([, at], index) => (at === HOUR ? index + 1 : []));
  expect(cuts.length).toBeGreaterThan(10);
  for (const cut of cuts) {
    const { run, all, effects } = await play(cut);
    const where = `killed at point ${cut}`;
    expect(run.value, where).toEqual([TICKET, "toiled"]);
    expect(effects, where).toEqual(["fetch", "push did Keep it?"]);
    expect(all("rewound"), where).toHaveLength(1);
  }
});

test("an earlier assumption stays open, and still holds the item", async () => {
  const plan = { "First?": ["Yes", 3], "Second?": ["No", 1] };
  const item = async (wf) => {
    const { dev } = await assumer(wf);
    try {
      const said = [await say(dev, "First?"), await say(dev, "Second?")];
      return await wf.step("push", () => said);
    } finally {
      await dev.close();
    }
  };
  const played = await beside(item, overruling(plan));
  expectInPlace(played);
  expect(played.run.value[0]).toEqual(["assumed First?", "did Second?"]);
  expect(played.all("question-expired")).toEqual([]);
  expect(played.all("item-ended")[0].at).toBe(3 * HOUR);
});

test.each([
  ["later", 2, 2],
  ["in the same moment", 1, 1],
])("the earlier assumption is overruled too, %s", async (_name, after, atLeast) => {
  const item = async (wf) => {
    const { dev } = await assumer(wf);
    return [await say(dev, "First?"), await say(dev, "Second?")];
  };
  const played = await beside(item, overruling({ "First?": ["No", after], "Second?": ["No", 1] }));
  expect(played.all("rewound").length).toBeGreaterThanOrEqual(atLeast);
  expectInPlace(played, played.all("rewound").length);
  expect(played.run.value[0]).toEqual(["did First?", "did Second?"]);
});

test("the new function's tools, hooks and watchers take the place of the old one's", async () => {
  const heard = [];
  let calls = 0;
  const item = async (wf, { helper }) => {
    const call = ++calls;
    const tools = { which: { description: "Says.", handler: () => call } };
    const { dev } = await assumer(wf, { tools });
    for (const agent of [dev, helper]) {
      agent.hooks.on(Moment.USER_PROMPT_SUBMIT, () => void heard.push(`${agent.key} hook ${call}`));
      agent.watch(() => void heard.push(`watch ${call}`));
    }
    const said = await say(dev, "Keep it?");
    await say(helper, "Sum up.");
    return said;
  };
  const before = async (wf) => ({
    helper: await wf.agents.open({ key: "helper", runtime: "codex" }),
  });
  const helper = () => ({ agents: { helper: answer("ok") } });
  const scripts = overruling({ "Keep it?": ["No", 1] }, helper, () => async (turn) => {
    return (await turn.tool("which")).value;
  });
  const played = await beside(item, scripts, { before });
  expectInPlace(played);
  expect(played.run.value[0]).toBe("2");
  const since = heard.slice(heard.findIndex((it) => it.endsWith("2")));
  expect(new Set(since)).toEqual(new Set(["dev hook 2", "helper hook 2", "watch 2"]));
});

test("a turn that a message started among the item's agents is ended too", async () => {
  const item = async (wf) => {
    const { cwd, dev } = await assumer(wf);
    const peer = await wf.agents.open({ key: "peer", runtime: "codex", cwd });
    await wf.messages.allow({ from: dev, to: peer, purpose: "Help." });
    return say(dev, "Keep it?");
  };
  let sent = 0;
  const peer = ({ hours }) => ({ messages: { peer: () => hours(0.2) } });
  const scripts = overruling({ "Keep it?": ["No", 0.1] }, peer, () => async (turn) => {
    if (sent++ === 0) await turn.send("peer", "Port the tests.");
  });
  const played = await beside(item, scripts);
  expectInPlace(played);
  const ended = played.all("operation-ended").filter(({ agent }) => agent === "peer");
  expect(ended).toMatchObject([{ at: 0.1 * HOUR, outcome: { kind: "cancelled" } }]);
});

test.each([
  ["a command", (wf) => wf.exec(["build"], { undoable: true }).then(({ stdout }) => stdout)],
  [
    "a check",
    (_wf, dev) =>
      dev
        .run({ prompt: "Test.", check: "npm test", timeout: "1d" })
        .then(({ outcome }) => outcome.kind),
  ],
  [
    "a started turn",
    async (wf, dev) => {
      const started = dev.start({ prompt: "Dig.", timeout: "1d" });
      await wf.sleep("meanwhile", "90m");
      return (await started).outcome.kind;
    },
  ],
])("%s that is under way is stopped, and done anew", async (_name, work) => {
  const item = async (wf) => {
    const { dev } = await assumer(wf);
    return [await say(dev, "Keep it?"), await work(wf, dev), wf.now()];
  };
  const slowly = ({ hours }) => ({
    exec: { build: () => hours(2).then(() => ({ stdout: "answered" })) },
    check: { dev: () => hours(2).then(() => ({ ok: true })) },
  });
  const digs =
    ({ hours }) =>
    ({ prompt }) =>
      prompt.endsWith("Dig.") ? hours(2) : undefined;
  const played = await beside(item, overruling({ "Keep it?": ["No", 1] }, slowly, digs));
  expectInPlace(played);
  expect(played.run.value[0]).toEqual(["did Keep it?", "answered", 3 * HOUR]);
});

test("a child and its stage that are under way are ended, and run anew under the same names", async () => {
  const review = defineWorkflow({
    meta: { name: "review" },
    run: (wf) => wf.stage("read", () => wf.sleep("reading", "2h").then(() => wf.now())),
  });
  const item = async (wf) => {
    const { dev } = await assumer(wf);
    const earlier = await wf.call(review, {}, { key: "earlier" });
    await say(dev, "Keep it?");
    return [earlier, await wf.call(review)];
  };
  const played = await beside(item, overruling({ "Keep it?": ["No", 1] }));
  expectInPlace(played);
  expect(played.run.value[0]).toEqual([2 * HOUR, 5 * HOUR]);
  expect(played.all("call-ended").map(({ result }) => result.ok)).toEqual([true, false, true]);
});

test("a replayed `set` does not undo another item's later one", async () => {
  const item = async (wf, state) => {
    const { dev } = await assumer(wf);
    state.set("a");
    await say(dev, "Keep it?");
    return state.get();
  };
  const other = (wf, state) => wf.sleep("soon", "30m").then(() => state.set("b"));
  const before = (wf) => wf.state("last", "");
  const scripts = overruling({ "Keep it?": ["No", 1] }, () => ({ park: false }));
  const { run } = await beside(item, scripts, { before, other });
  expect(run.value[0]).toBe("b");
});

test.each([
  ["asks for another turn", (dev) => say(dev, "Plan again.")],
  ["throws", () => Promise.reject(new Error("no"))],
])("a function that %s in its replay holds the run, and loses no question", async (_name, odd) => {
  let calls = 0;
  const item = async (wf) => {
    const { dev } = await assumer(wf);
    try {
      await (calls++ === 0 ? say(dev, "Plan.") : odd(dev));
      await say(dev, "First?");
      await say(dev, "Second?");
      await wf.step("push", () => undefined);
    } finally {
      await dev.close();
    }
  };
  const scripts = overruling({ "First?": ["Yes", 99], "Second?": ["No", 1] });
  const { run, all } = await beside(item, scripts);
  expect(run.held).toMatchObject({ code: "changed" });
  expect(all("question-expired")).toEqual([]);
  expect(run.usage.find(({ agent }) => agent === "slow").outcome).toBe("answered");
});

test("under --continue too, a mismatch in that replay holds the run, and redoes nothing", async () => {
  let prompt = "Plan.";
  const item = async (wf) => {
    const { dev } = await assumer(wf);
    await say(dev, prompt);
    await say(dev, "Keep it?");
  };
  const scripts = overruling({ "Keep it?": ["No", 1] }, ({ hours }) => {
    void hours(0.9).then(() => {
      prompt = "Plan again.";
    });
    return {};
  });
  const { run, all } = await beside(item, scripts, { cut: 4, continues: true });
  expect(all("attempt-started")[1].how).toBe("continue");
  expect(run.held).toMatchObject({ code: "changed" });
  expect(all("rewound").map(({ cause }) => cause)).toEqual(["overruled"]);
});

test("an item of a nested list is rewound in an attempt that has itself replayed it", async () => {
  const effects = [];
  const item = (wf) => wf.parallel([0], () => ticket(effects)(wf));
  const other = async (wf) => {
    await wf.sleep("late start", "45m");
    return say(await wf.agents.open({ key: "slow", runtime: "codex" }), "Toil.");
  };
  const scripts = overruling({ "Keep it?": ["No", 1] }, reviewing(0.5));
  const { run, all } = await beside(item, scripts, { other });
  expect(run.value).toEqual([[TICKET], "toiled"]);
  expect(effects).toEqual(["fetch", "push did Keep it?"]);
  expect(all("rewound")).toMatchObject([{ at: HOUR }]);
  expect(all("attempt-started").map(({ at }) => at / HOUR)).toEqual([0, 0.75, 18.75]);
});

test("a step that ignores its signal is not recorded in place of the new one", async () => {
  let calls = 0;
  const item = async (wf, _shared, hours) => {
    const call = ++calls;
    const value = await wf.step("build", () => hours(call === 1 ? 3 : 1).then(() => call));
    await wf.sleep("rest", "5h");
    return value;
  };
  const scripts = (given) => {
    void given.hours(1).then(given.retry);
    return {};
  };
  const played = await beside(item, scripts);
  expectInPlace(played);
  expect(played.run.value[0]).toBe(2);
});

/** Its step takes a second to stop, which keeps a rewind under way for that long. */
const slowToStop = async (wf, _shared, hours) => {
  const { dev } = await assumer(wf);
  if ((await say(dev, "Keep it?")).startsWith("did")) return;
  const work = ({ signal }) =>
    new Promise((resolve) => signal.addEventListener("abort", () => resolve(hours(1 / 3600))));
  await wf.step("build", { undoable: true }, work);
};

test("with nothing else under way, the attempt does not park in the middle of the rewind", async () => {
  const scripts = overruling({ "Keep it?": ["No", 1] });
  const other = (wf) => wf.sleep("a day", "1d");
  const { run, all } = await beside(slowToStop, scripts, { other });
  expect(run.ending.outcome).toBe("completed");
  expect(all("attempt-ended")[0].at).toBe(HOUR + 1000);
  expect(all("item-ended")[0]).toMatchObject({ key: "a", ok: true, at: HOUR + 1000 });
});

test("a cancel during the rewind ends the run, and the function is not called again", async () => {
  const scripts = overruling({ "Keep it?": ["No", 1] }, (given) => {
    void given.hours(1.0001).then(() => given.outside({ type: "cancel" }));
    return {};
  });
  const { run, all } = await beside(slowToStop, scripts);
  expect(run.ending.outcome).toBe("cancelled");
  expect(all("rewound")).toEqual([]);
  expect(run.usage.filter(({ agent }) => agent === "dev")).toHaveLength(1);
});

test("a sibling's failure during the rewind fails the list once that is recorded", async () => {
  const scripts = overruling({ "Keep it?": ["No", 1] });
  const other = async (wf) => {
    await wf.sleep("a while", `${HOUR + 500}ms`);
    throw new Error("b broke");
  };
  const { run, all } = await beside(slowToStop, scripts, { other });
  expect(run.ending).toMatchObject({ outcome: "failed", reason: "b broke" });
  expect(all("rewound")).toHaveLength(1);
  expect(all("item-ended").at(-1)).toMatchObject({ key: "a", cancelled: true });
  expect(run.usage.filter(({ agent }) => agent === "dev")).toHaveLength(1);
});

test.each([
  ["has failed", () => "bad"],
  ["is done", () => "good"],
  ["is running", (hours) => hours(5).then(() => "late")],
])("`awf retry` redoes an item that %s, with the operator's message", async (_name, first) => {
  const item = async (wf) => {
    const count = wf.state("tries", 0);
    count.set(count.get() + 1);
    const tools = { nothing: { description: "Idles.", handler: () => null } };
    const dev = await wf.agents.open({ key: "dev", runtime: "claude", tools });
    const lead = await wf.participants.connect({ key: "lead" });
    await wf.messages.allow({ from: dev, to: lead, purpose: "News.", maxMessages: 1 });
    try {
      const said = await wf.stage("work", () => say(dev, "Work."));
      if (said === "bad") throw new Error("bad work");
      return [said, count.get()];
    } finally {
      await dev.close();
      await lead.release();
    }
  };
  const scripts = ({ hours, retry }) => {
    void hours(1).then(() => retry({ message: "Use the cache." }));
    const telling = (then) => answer(async (turn) => then(await turn.send("lead", "Starting.")));
    return { agents: { dev: [telling(() => first(hours)), telling(({ kind }) => kind)] } };
  };
  const played = await beside(item, scripts, { list: { settle: true, timeout: "1d" } });
  expectInPlace(played);
  expect(played.run.value[0]).toEqual({ ok: true, value: ["sent", 1] });
  expect(played.run.promptsOf("dev").at(-1).text).toContain("Use the cache.");
  expect(played.all("rewound")[0].steps.filter((id) => id.startsWith("deadline"))).toEqual([]);
});

test("a retried item that had ended waits for a slot, and the list for it", async () => {
  const item = async (wf) => wf.now();
  const scripts = ({ hours, retry }) => {
    void hours(1).then(retry);
    return {};
  };
  const played = await beside(item, scripts, { list: { concurrency: 1 } });
  expectInPlace(played);
  expect(played.run.value[0]).toBe(10 * HOUR);
});

test("with real git, a retry with --clean puts back the files of a running item", async () => {
  const repository = scratchRepository({ base: "" });
  const store = new MemoryStore();
  const clock = new VirtualClock(0);
  const record = new RunRecord(store, "flow/test", () => clock.now());
  const workflow = defineWorkflow({
    meta: { name: "flow" },
    run: (wf) =>
      wf.parallel(["a"], async (key) => {
        const { cwd } = await wf.worktree(key);
        return say(await wf.agents.open({ key, runtime: "claude", cwd }), "Work.");
      }),
  });
  const botch = answer(async ({ cwd }) => {
    writeFileSync(join(cwd, "mess"), "");
    await record.catchUp();
    const { position } = record.state;
    const items = [{ step: "parallel#1[0]/", key: "a" }];
    await record.submit({ type: "request-retry", position, items, clean: true, mayRepeat: [] });
    return noAnswer.hang();
  });
  const look = answer(({ cwd }) => readdirSync(cwd).sort().join(" "));
  const rig = { cwd: repository.path, store, clock, isReal: true };
  const { ending, entries } = await runOn(rig, workflow, { agents: { a: [botch, look] } });
  expect(ending.value).toEqual([".git base"]);
  expect(entries.filter(({ type }) => type === "attempt-started")).toHaveLength(1);
});

test("with real git, a restore that fails holds the run only once the other item's turn is over", async () => {
  const repository = scratchRepository({ base: "" });
  const clock = new VirtualClock(0);
  const workflow = defineWorkflow({
    meta: { name: "flow" },
    run: (wf) =>
      wf.parallel(["a", "b"], async (key) => {
        if (key === "a") return say((await assumer(wf)).dev, "Keep it?");
        return say(await wf.agents.open({ key: "slow", runtime: "codex" }), "Toil.");
      }),
  });
  const losesCheckpoints = () => {
    for (const ref of repository.git("for-each-ref", "--format=%(refname)", "refs/awf").split("\n"))
      if (ref) repository.git("update-ref", "-d", ref);
    repository.git("prune", "--expire=now");
  };
  const slow = answer(() => new Promise((resolve) => clock.at(10 * HOUR, () => resolve("toiled"))));
  const rig = { cwd: repository.path, store: new MemoryStore(), clock, isReal: true };
  const run = testRun(
    await runOn(rig, workflow, {
      agents: { dev: asking(losesCheckpoints), slow },
      participants: {
        lead: ({ kind, reply }) => kind === "message" && reply("No", { after: "1h" }),
      },
    }),
  );
  expect(run.held).toMatchObject({ code: "worktree" });
  expect(run.usage.map(({ outcome }) => outcome)).toEqual(["answered", "answered"]);
});

test("with real git, only the overruled item's files go back, and its old work is at the ref", async () => {
  const repository = scratchRepository({ base: "" });
  const filesIn = (folder) => readdirSync(folder).filter((name) => name !== ".git");
  const workflow = defineWorkflow({
    meta: { name: "flow" },
    run: (wf) =>
      wf.parallel(["a", "b"], async (key) => {
        const { cwd } = await wf.worktree(key);
        const dev = await wf.agents.open({ key, runtime: "claude", cwd });
        const lead = await wf.participants.connect({ key: "lead" });
        await wf.messages.allow({ from: dev, to: lead, purpose: "Scope.", assume: true });
        await say(dev, "Work.");
        return wf.step("list", () => filesIn(cwd).sort());
      }),
  });
  const guess = answer(async ({ cwd, send }) => {
    writeFileSync(join(cwd, "before"), "");
    await send("lead", "Keep it?", { awaitReply: true, assume: "Yes" });
    writeFileSync(join(cwd, "guess"), "");
    return "done";
  });
  const redo = answer(({ cwd }) => writeFileSync(join(cwd, "told"), "") ?? "done");
  const lead = ({ from, reply, confirm }) =>
    from === "a" ? reply("No", { after: "1h" }) : confirm?.({ after: "2h" });
  const run = await testWorkflow(workflow, {
    cwd: repository.path,
    park: false,
    agents: { a: [guess, redo], b: guess },
    participants: { lead },
  });
  expect(run.value).toEqual([
    ["base", "before", "told"],
    ["base", "before", "guess"],
  ]);
  const ref = repository
    .git("for-each-ref", "--format=%(refname)", "refs/awf")
    .match(/.*overruled.*/)[0];
  expect(repository.git("ls-tree", "--name-only", ref)).toContain("guess");
  expect(run.promptsOf("a").at(-1).text).toContain(ref);
});
