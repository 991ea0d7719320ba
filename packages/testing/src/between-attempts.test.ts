import { RunRecord } from "@awf/core";
import { defineWorkflow, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer, noAnswer, testWorkflow } from "./index.ts";
import { killable } from "./killable.ts";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { VirtualClock } from "./virtual-clock.ts";

function play(run, options, intercept, more = {}) {
  const rig = { cwd: "/", store: new MemoryStore(), clock: new VirtualClock(0), intercept };
  const workflow = defineWorkflow({ meta: { name: "flow" }, run, ...more });
  return runOn({ ...rig, purelyVirtual: true }, workflow, options);
}

/** Kills the attempt that writes an entry of this type, once. */
function killedAfter(type) {
  let killed = false;
  return (process) => {
    if (killed) return process;
    const { store } = process;
    const append = (change) => {
      killed ||= change.entries.some((entry) => entry.type === type);
      return store.append(change);
    };
    const watched = {
      append,
      read: (ref, after) => store.read(ref, after),
      watch: (changed) => store.watch(changed),
    };
    return killable({ ...process, store: watched }, () => killed);
  };
}

test("a crash while a retry is waited for leaves the retry to the next attempt", async () => {
  const overloaded = answer(async (turn) => {
    await turn.ask("Anyone there?");
    return noAnswer.failed("overloaded", { retryable: true });
  });
  const { ending, entries } = await play(
    async (wf) => {
      const a = await wf.agents.open({ key: "a", runtime: "codex" });
      const { outcome } = await a.run({ prompt: "Work.", nudge: false });
      return [outcome.kind, wf.attempt];
    },
    { agents: { a: [overloaded, answer("ok")] } },
    killedAfter("retry-scheduled"),
  );
  expect(ending.value).toEqual(["answered", 2]);
  expect(entries.findLast(({ type }) => type === "turn-started").kind).toBe("recovery");
});

test.each([
  ["a stage", (wf, change) => wf.stage("tune", change)],
  ["a step", (wf, change) => wf.step("tune", change)],
  [
    "a batch",
    async (wf, change) => {
      while ((await wf.receive())[0].data.first) await change();
    },
  ],
])("a model that was set in %s still holds after a wake", async (_, within) => {
  const models = [];
  const switching = ({ host, ...process }) => {
    const open = async (agent) => {
      const driver = await host.open(agent);
      const runtime = { ...driver.runtime, model: "first" };
      const own = {
        ...driver,
        runtime,
        async set(to) {
          own.runtime = { ...runtime, ...to };
        },
        session(...given) {
          models.push(own.runtime.model);
          return driver.session(...given);
        },
      };
      return own;
    };
    return { ...process, host: { open, close: () => host.close() } };
  };
  await play(
    async (wf) => {
      const a = await wf.agents.open({ key: "a", runtime: "codex" });
      await within(wf, () => a.set({ model: "second" }));
      await wf.sleep("rest", "1d");
      await a.run({ prompt: "Work." });
    },
    {
      agents: { a: answer("ok") },
      events: [true, false].map((first, n) => ({
        name: "go",
        data: { first },
        after: `${n + 1}h`,
      })),
    },
    switching,
    { events: { go: z.object({ first: z.boolean() }) } },
  );
  expect(models).toEqual(["second"]);
});

test("an answer that a missing login held back outlasts the agent's closing", async () => {
  let attempts = 0;
  const loggedOut = ({ host, ...process }) => {
    const fails = ++attempts === 2;
    const open = async (agent) => ({
      ...(await host.open(agent)),
      ...(fails && { session: () => Promise.reject(new Error("not logged in")) }),
    });
    return { ...process, host: { open, close: () => host.close() } };
  };
  const workflow = defineWorkflow({
    meta: { name: "flow" },
    async run(wf) {
      const boss = await wf.participants.connect({ key: "boss" });
      const a = await wf.agents.open({ key: "a", runtime: "codex", ask: boss });
      try {
        const { outcome } = await a.run({ prompt: "Work." });
        if (!outcome.answered) throw new Error(outcome.reason);
        return outcome.value;
      } finally {
        await a.close();
      }
    },
  });
  const rig = {
    cwd: "/",
    store: new MemoryStore(),
    clock: new VirtualClock(0),
    intercept: loggedOut,
  };
  const earlier = await runOn(rig, workflow, {
    park: true,
    agents: { a: answer((turn) => turn.ask("Which?")) },
    participants: { boss: (item) => item.asks && item.reply("This.", { after: "1h" }) },
  });
  expect(earlier.ending.reason).toBe("not logged in");

  const agents = { a: answer((turn) => turn.messages.map(({ text }) => text).join()) };
  expect((await runOn(rig, workflow, { earlier, agents })).ending.value).toBe("This.");
});

test("--redo after a cancel redoes only the stage that the run was parked in", async () => {
  const done = [];
  const workflow = defineWorkflow({
    meta: { name: "flow" },
    async run(wf) {
      await wf.stage("deploy", () => done.push("deploy"));
      await wf.stage("watch", async () => {
        await wf.step("probe", () => done.push("probe"));
        await wf.sleep("soak", "1d");
      });
    },
  });
  const rig = { cwd: "/", store: new MemoryStore(), clock: new VirtualClock(0) };
  const record = new RunRecord(rig.store, "flow/test", () => rig.clock.now());
  rig.clock.at(
    3_600_000,
    () => void record.catchUp().then(() => record.submit({ type: "cancel" })),
  );
  const earlier = await runOn(rig, workflow, { park: true });
  expect(record.state.ending.outcome).toBe("cancelled");

  expect((await runOn(rig, workflow, { earlier, redo: true })).ending.outcome).toBe("completed");
  expect(done).toEqual(["deploy", "probe", "probe"]);
});

test("a stage's time limit does not count the time that the run was held", async () => {
  const workflow = defineWorkflow({
    meta: { name: "flow" },
    events: { go: z.object({}), ping: z.object({}) },
    async run(wf) {
      const a = await wf.agents.open({ key: "a", runtime: "codex" });
      // The second attempt meets an edit, which is put back before the third.
      await a.run({ prompt: wf.attempt === 2 ? "Edited." : "Work." });
      const approval = () => wf.race("approval", { go: wf.signal("go") });
      return (await wf.stage("approve", { timeout: "2h" }, approval)).key;
    },
  });
  const run = await testWorkflow(workflow, {
    agents: { a: answer("ok") },
    events: [
      { name: "go", data: {}, after: "1h" },
      { name: "ping", data: {}, after: "5h" },
    ],
  });
  expect(run.value).toBe("go");
});
