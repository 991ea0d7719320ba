import { defineWorkflow } from "@awf/workflow";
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
