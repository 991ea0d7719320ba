import { defineWorkflow, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer, noAnswer } from "./index.ts";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { killable } from "./test-support/killable.ts";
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
