import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer, noAnswer } from "./index.ts";
import { MemoryStore } from "./memory-store.ts";
import { rehearsalHost } from "./rehearsal.ts";
import { runOn } from "./rig.ts";
import { VirtualClock } from "./virtual-clock.ts";

test("a rehearsal's lists go on where they were, though each attempt has a new host", async () => {
  const workflow = defineWorkflow({
    meta: { name: "flow" },
    async run(wf) {
      const a = await wf.agents.open({ key: "a", runtime: "codex" });
      const b = await wf.agents.open({ key: "b", runtime: "codex" });
      const boss = await wf.participants.connect({ key: "boss" });
      await wf.messages.allow({ from: a, to: b, purpose: "Ask." });
      await wf.messages.allow({ from: b, to: boss, purpose: "Ask." });
      const said = [];
      for (const prompt of ["One.", "Two.", "Three."]) {
        said.push((await a.run({ prompt })).outcome.value);
        await wf.sleep("rest", "1d");
      }
      return said;
    },
  });
  const consult = (name) =>
    answer(async (turn) => {
      await turn.send("b", "Note this.");
      return `${name} ${(await turn.send("b", "Well?", { awaitReply: true })).text}`;
    });
  const note = ({ asks }) => expect(asks).toBe(false);
  const relay =
    (name) =>
    async ({ send, reply }) =>
      reply(`${name} ${(await send("boss", `${name}?`, { awaitReply: true })).text}`);
  const scripts = {
    agents: {
      a: [noAnswer.failed({ retryable: true }), consult("a1"), consult("a2"), answer("a3")],
    },
    messages: { b: [note, relay("b1"), note, relay("b2")] },
  };

  const faults = [];
  const clock = new VirtualClock(0);
  const intercept = (process) => ({
    ...process,
    host: rehearsalHost(scripts, clock, (fault) => faults.push(fault)),
  });
  const { ending, entries } = await runOn(
    { cwd: "/", store: new MemoryStore(), clock, intercept, purelyVirtual: true },
    workflow,
    {
      park: true,
      participants: { boss: (event) => event.asks && event.reply("yes", { after: "1h" }) },
    },
  );
  expect(faults).toEqual([]);
  expect(ending.value).toEqual(["a1 b1 yes", "a2 b2 yes", "a3"]);
  expect(entries.filter(({ ending }) => ending?.outcome === "parked")).toHaveLength(5);
});

test.each([
  ["codex", 1],
  ["codex", 3],
  [["claude", "codex"], 2],
  [["claude", "codex"], 3],
])(
  "a rehearsal on %j gets past %i usage limits, with a park for each wait",
  async (runtime, limits) => {
    const workflow = defineWorkflow({
      meta: { name: "flow" },
      async run(wf) {
        const a = await wf.agents.open({ key: "a", runtime, onLimit: "wait" });
        return (await a.run({ prompt: "Go." })).outcome.value;
      },
    });
    const scripts = {
      agents: { a: [...Array(limits).fill(noAnswer.limited("5h")), answer("done")] },
    };
    const clock = new VirtualClock(0);
    const intercept = (process) => ({ ...process, host: rehearsalHost(scripts, clock, () => {}) });
    const { ending, entries } = await runOn(
      { cwd: "/", store: new MemoryStore(), clock, intercept, purelyVirtual: true },
      workflow,
      { park: true },
    );
    expect(ending.value).toBe("done");
    expect(entries.filter(({ type }) => type === "limit-reached")).toHaveLength(limits);
  },
);
