import { setTimeout } from "node:timers/promises";
import { apply, decide, initialState, RunRecord } from "@awf/core";
import { answer, testWorkflow } from "@awf/testing";
import { defineWorkflow, tool } from "@awf/workflow";
import { expect, test } from "vitest";
import { systemClock } from "../index.ts";
import { requestRetry } from "../rewinding/request-retry.ts";
import { gate, open, result } from "../test-support/flows.ts";
import { byHand } from "../test-support/hand-host.ts";

const ref = "flow/test";
const retry = (store, order = {}) =>
  requestRetry({ store, ref, clock: systemClock }, { mayRepeat: [], ...order });
const entriesOf = async (store, type) =>
  (await store.read(ref, 0)).filter((it) => it.type === type);
const until = (store, type, count = 1) =>
  expect.poll(() => entriesOf(store, type), { interval: 1 }).toHaveLength(count);
const finish = async (turn, value) => {
  await turn.result(value);
  turn.end();
};

/** The item `a` fails once, and its list has joined by the time that `after` runs. */
function pastItsJoin(after) {
  let tries = 0;
  const list = (wf) =>
    wf.parallel(
      ["a"],
      (key) =>
        wf.step("try", () => {
          if (++tries === 1) throw new Error("flaky");
          return key;
        }),
      { settle: true },
    );
  return (wf) => after(wf, () => list(wf));
}

/** One item has the list that is retried, and goes on to `then`. The other is `beside` it. */
const sideBySide = (then, beside) =>
  pastItsJoin((wf, list) =>
    wf.parallel(["left", "right"], async (side) => {
      if (side === "right") return beside(wf);
      await list();
      return then(wf);
    }),
  );
const work = (key) => async (wf) => result((await open(wf, key))[0]);

test("a restart stops the undone turn at once, lets another finish, and starts nothing new", async () => {
  let pushes = 0;
  const run = sideBySide(work("later"), async (wf) => {
    const value = await work("other")(wf);
    await wf.step("push", () => ++pushes);
    return value;
  });
  const first = await byHand(run, { followsRestarts: true });
  const { store } = first;
  const [, other] = await Promise.all([first.turn("later"), first.turn("other")]);

  expect(await retry(store)).toMatchObject({ outcome: "requested", restarts: true });
  await until(store, "turn-ended");
  expect(await entriesOf(store, "turn-ended")).toMatchObject([{ agent: "later", cut: true }]);
  await expect(retry(store)).rejects.toThrow("A retry of left/a is already waiting");
  await finish(other, "kept");
  const { next } = await first.attempt.ended;
  expect(pushes).toBe(0);
  expect(await entriesOf(store, "attempt-ended")).toEqual([]);

  const second = await byHand(run, { store, later: next });
  await finish(await second.turn("later"), "anew");
  expect((await second.attempt.ended).ending.value).toEqual(["anew", "kept"]);
  expect(pushes).toBe(1);
  const turns = await entriesOf(store, "turn-started");
  expect(turns.filter(({ agent }) => agent === "other")).toHaveLength(1);
});

test("a kill before the next attempt loses no retry, and a caller that does not follow gets a due run", async () => {
  const run = pastItsJoin(async (wf, list) => [await list(), await work("later")(wf)]);
  const first = await byHand(run);
  const { store } = first;
  await first.turn("later");
  await retry(store);
  expect(await first.attempt.ended).toMatchObject({ ending: { outcome: "parked" } });

  const second = await byHand(run, { store, later: { how: "wake", after: 1 } });
  await finish(await second.turn("later"), "anew");
  expect((await second.attempt.ended).ending.value).toMatchObject([[{ value: "a" }], "anew"]);
});

test("a finished step repeats only with a yes, also if it finishes after the request", async () => {
  const [started, posting] = [gate(), gate()];
  let posts = 0;
  const run = pastItsJoin(async (wf, list) => {
    await list();
    await wf.step("post", async () => {
      started.release();
      await posting.opened;
      return ++posts;
    });
    return work("later")(wf);
  });
  const first = await byHand(run, { followsRestarts: true });
  const { store } = first;
  await started.opened;
  await retry(store);
  await until(store, "log");
  posting.release();

  const { next } = await first.attempt.ended;
  const second = await byHand(run, { store, later: next, followsRestarts: true });
  await second.turn("later");
  const [{ declined }] = await entriesOf(store, "rewound");
  expect(declined).toMatch(/would repeat .*post.*--yes/);
  expect(posts).toBe(1);

  const dry = await retry(store, { dryRun: true, mayRepeat: "any" });
  expect(dry).toMatchObject({ outcome: "dry-run", preview: { items: ["a"] } });
  const { outcome, preview } = await retry(store);
  expect(outcome).toBe("unconfirmed");
  await until(store, "retry-requested", 1);
  await retry(store, { mayRepeat: preview.toConfirm.map(({ id }) => id) });
  const third = await byHand(run, { store, later: (await second.attempt.ended).next });
  await third.turn("later");
  expect(posts).toBe(2);
});

test("a running child's command and step are stopped, and the run keeps its deadline", async () => {
  const stepping = gate();
  let tries = 0;
  const child = defineWorkflow({
    meta: { name: "child" },
    async run(wf) {
      if (++tries > 1) return "anew";
      const step = wf.step("wait", ({ signal }) => {
        stepping.release();
        return setTimeout(3_600_000, null, { signal });
      });
      return Promise.all([step, wf.exec("sleep 3600")]);
    },
  });
  const run = (wf) => wf.call(child, {}, { key: "kid" });
  const options = { followsRestarts: true, timeoutMs: 3_600_000 };
  const { store, attempt } = await byHand(run, options);
  await Promise.all([stepping.opened, until(store, "command-started")]);
  expect(await retry(store, { items: ["kid"] })).toMatchObject({ restarts: true });

  const { next } = await attempt.ended;
  expect(await entriesOf(store, "step-ended")).toEqual([]);
  const second = await byHand(run, { ...options, store, later: next });
  expect((await second.attempt.ended).ending.value).toBe("anew");
  const [before, after] = await entriesOf(store, "attempt-started");
  expect(after).toMatchObject({ restarted: true, deadline: before.deadline });
});

test("a cancel that comes between the two attempts ends the second", async () => {
  const run = pastItsJoin(async (wf, list) => [await list(), await work("later")(wf)]);
  const first = await byHand(run, { followsRestarts: true });
  const { store } = first;
  await first.turn("later");
  await retry(store);
  const { next } = await first.attempt.ended;
  await new RunRecord(store, ref, Date.now).submit({ type: "cancel" });
  const second = await byHand(run, { store, later: next });
  expect((await second.attempt.ended).ending.outcome).toBe("cancelled");
});

test("the workflow's question at the prompt does not hold a restart up", async () => {
  const run = pastItsJoin(async (wf, list) => [await list(), await wf.agents.human("Ship?")]);
  const operator = { ask: () => new Promise(() => {}) };
  const { store, attempt } = await byHand(run, { operator, followsRestarts: true });
  await until(store, "asked");
  await retry(store);
  expect(await attempt.ended).toHaveProperty("next");
});

test("an agent that a restart has paused goes on, if a tool is waiting for it", async () => {
  const run = sideBySide(work("later"), async (wf) => {
    const [expert] = await open(wf, "expert");
    const consult = tool({ description: "Asks the expert.", handler: () => result(expert) });
    const dev = await wf.agents.open({ key: "dev", runtime: "claude", tools: { consult } });
    return Promise.all([result(expert), result(dev)]);
  });
  const { store, attempt, turn } = await byHand(run, { followsRestarts: true });
  const [expert, dev] = await Promise.all([turn("expert"), turn("dev"), turn("later")]);
  await retry(store);
  await until(store, "turn-ended");
  // With no result, it is due a nudge, which the restart holds back.
  expert.end();
  await until(store, "turn-ended", 2);

  const consulted = dev.tool("consult", "");
  await finish(await turn("expert"), "own");
  await finish(await turn("expert"), "advice");
  expect(JSON.stringify(await consulted)).toContain("advice");
  await finish(dev, "done");
  expect(await attempt.ended).toHaveProperty("next");
});

test("during a restart, an agent reads a question that a tool's turn waits for", async () => {
  const run = sideBySide(work("later"), async (wf) => {
    const [expert, peer] = await open(wf, "expert", "peer");
    await wf.messages.allow({ between: [expert, peer], purpose: "Talk." });
    const consult = tool({ description: "Asks the expert.", handler: () => result(expert) });
    return result(await wf.agents.open({ key: "dev", runtime: "claude", tools: { consult } }));
  });
  const { store, attempt, turn } = await byHand(run, { followsRestarts: true });
  const [dev] = await Promise.all([turn("dev"), turn("later")]);
  await retry(store);
  await until(store, "turn-ended");

  const consulted = dev.tool("consult", "");
  const expert = await turn("expert");
  await expert.ask("peer");
  expert.end();
  const peer = await turn("peer");
  await peer.reply("expert");
  peer.end();
  await finish(await turn("expert"), "advice");
  await consulted;
  await finish(dev, "done");
  expect(await attempt.ended).toHaveProperty("next");
});

test("a run neither completes nor fails past a request, and an older awf gets none", async () => {
  const { store, turn } = await byHand(pastItsJoin((wf, list) => list().then(() => work("x")(wf))));
  await turn("x");
  const before = (await store.read(ref, 0)).filter(({ type }) => !/^(operation|turn)-/.test(type));
  const items = [{ step: "parallel#1[0]/", key: "a" }];
  const request = (entries) => {
    const state = entries.reduce(apply, initialState(ref));
    const { position } = state;
    return decide(state, { type: "request-retry", items, mayRepeat: [], position }, 0);
  };
  for (const ending of [{ outcome: "completed" }, { outcome: "failed", reason: "flaky" }]) {
    const { refusal } = decide(
      request(before).state,
      { type: "end-attempt", attempt: 1, ending },
      0,
    );
    expect(refusal.code).toBe("not-yet");
  }
  const { refusal } = request(before.map(({ format: _format, ...entry }) => entry));
  expect(refusal.error).toMatch(/An older awf .* retry once it has parked or ended/);
});

test("a live run with no failed item says so", async () => {
  const { store, turn } = await byHand(work("a"));
  await turn("a");
  await expect(retry(store)).rejects.toThrow("flow/test is running, and no item has failed");
});

test("an overruled stage goes on in a new attempt at once, and nobody is told of a park", async () => {
  const workflow = defineWorkflow({
    meta: { name: "flow" },
    async run(wf) {
      const { cwd } = await wf.worktree("work");
      const dev = await wf.agents.open({ key: "dev", runtime: "claude", cwd });
      const lead = await wf.participants.connect({ key: "lead" });
      await wf.messages.allow({ from: dev, to: lead, purpose: "Scope.", assume: true });
      return wf.stage("build", () => result(dev));
    },
  });
  const run = await testWorkflow(workflow, {
    agents: {
      dev: [
        answer(async (turn) => {
          await turn.send("lead", "Keep it?", { awaitReply: true, assume: "Yes" });
          return "guessed";
        }),
        answer("overruled"),
      ],
    },
    participants: { lead: (it) => it.kind === "message" && it.reply("No", { after: "1m" }) },
  });
  expect(run.value).toBe("overruled");
  const ended = run.inbox.filter(({ kind }) => kind === "ended");
  expect(ended).toMatchObject([{ attempt: 2, outcome: "completed" }]);
  expect(Date.parse(ended[0].at) - Date.parse(run.inbox[0].at)).toBe(60_000);
});
