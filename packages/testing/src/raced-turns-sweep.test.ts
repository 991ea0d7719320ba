import { defineWorkflow, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer, noAnswer } from "./index.ts";
import { killable } from "./killable.ts";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { violations } from "./test-support/invariants.ts";
import { witness } from "./test-support/witness.ts";
import { VirtualClock } from "./virtual-clock.ts";

const racing = defineWorkflow({
  meta: { name: "racing" },
  events: { closed: z.object({}) },
  async run(wf) {
    const [a, b] = await Promise.all(
      ["a", "b"].map((key) => wf.agents.open({ key, runtime: "codex" })),
    );
    const owner = await wf.participants.connect({ key: "owner" });
    await wf.messages.allow({ between: [a, owner], purpose: "Scope." });
    const closed = wf.signal("closed");
    const turns = [];
    const start = (agent, prompt) => turns[turns.push(agent.start({ prompt })) - 1];
    const winners = [];
    const race = async (branches) => winners.push((await wf.race("work", branches)).key);

    await race({ busy: start(a, "Hang."), queued: start(a, "Never."), closed });
    await race({ asking: start(a, "Ask."), closed });
    await race({ busy: start(a, "Hang."), quick: start(b, "Answer."), closed });
    const dropped = start(b, "Hang.");
    await wf.sleep("a while", "1h");
    dropped.cancel("no need");
    await wf.step("meanwhile", () => "done");
    await race({ answered: start(a, "Ask again."), late: "1d" });
    await wf.sleep("cool-off", "1h");
    const outcomes = (await Promise.all(turns)).map(
      ({ outcome }) => outcome.value ?? outcome.reason,
    );
    return { winners, outcomes };
  },
});

const work = answer(async ({ prompt, send }) => {
  if (prompt === "Hang.") return noAnswer.hang();
  return prompt.startsWith("Ask")
    ? (await send("owner", prompt, { awaitReply: true })).text
    : prompt;
});

async function run(cut) {
  const seen = { acknowledged: [], turns: [], faults: [], points: [] };
  const dies = (point) => seen.points.push(point) === cut;
  const intercept = (process) => killable({ ...process, host: witness(process.host, seen) }, dies);
  const rig = { cwd: "/", store: new MemoryStore(), clock: new VirtualClock(0), intercept };
  const finished = await runOn({ ...rig, purelyVirtual: true }, racing, {
    agents: { "*": work },
    participants: { owner: (it) => it.text === "Ask again." && it.reply("Yes.", { after: "1h" }) },
    events: ["1h", "2h"].map((after) => ({ name: "closed", data: {}, after })),
  });
  return { ...finished, ...seen };
}

/** The steps that were given a harness turn though they had lost their race in an earlier attempt. */
function paidAfterLosing(entries) {
  const steps = new Map();
  const cancelled = [];
  let lost = new Set();
  return entries.flatMap(({ type, agent, task, cancels = [] }) => {
    if (type === "operation-started") steps.set(agent, task?.step);
    if (type === "attempt-started") lost = new Set(cancelled);
    cancelled.push(...cancels);
    return type === "turn-started" && lost.has(steps.get(agent)) ? [steps.get(agent)] : [];
  });
}

test("races of turns have the same winners and outcomes, wherever the run is killed", async () => {
  const whole = await run();
  const lostTo = (key) => `it lost the race "work" to ${key}`;
  expect(whole.ending.value).toEqual({
    winners: ["closed", "closed", "quick", "answered"],
    outcomes: [...Array(3).fill(lostTo("closed")), lostTo("quick"), "Answer.", "no need", "Yes."],
  });

  for (const [index, point] of whole.points.entries()) {
    const where = `killed at point ${index + 1}, ${point}`;
    const killed = await run(index + 1);
    expect(killed.ending, where).toEqual(whole.ending);
    expect(violations(killed), where).toEqual([]);
    expect(paidAfterLosing(killed.entries), where).toEqual([]);
    // Each agent may have had one turn under way, and only that is taken up again.
    expect(killed.turns.length, where).toBeLessThanOrEqual(whole.turns.length + 2);
  }
});

test.each([
  ["wake", true],
  ["continue", false],
])("a %s prompts no turn that lost its race while the run was down", async (_, wakesAfterCrash) => {
  const workflow = defineWorkflow({
    meta: { name: "down" },
    events: { closed: z.object({}) },
    async run(wf) {
      const fix = (await wf.agents.open({ key: "a", runtime: "codex" })).start({ prompt: "Fix." });
      const won = await wf.race("fix", { fix, closed: wf.signal("closed") });
      return [won.key, (await fix).outcome.kind, wf.attempt];
    },
  });
  let turns = 0;
  const dies = (point) => point === "before a turn" && ++turns === 1;
  const intercept = (process) => killable(process, dies, 2 * 3_600_000);
  const rig = { cwd: "/", store: new MemoryStore(), clock: new VirtualClock(0), intercept };
  const { ending } = await runOn({ ...rig, wakesAfterCrash }, workflow, {
    agents: { a: noAnswer.hang() },
    events: [{ name: "closed", data: {}, after: "1h" }],
  });
  expect([ending.value, turns]).toEqual([["closed", "cancelled", 2], 1]);
});
