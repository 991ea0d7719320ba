import { MemoryStore } from "@awf/testing/internal";
import { z } from "@awf/workflow";
import { expect, test } from "vitest";
import { open, result, withBoss } from "../test-support/flows.ts";
import { byHand, WFA } from "../test-support/hand-host.ts";

const PARTS = {
  instructions: "Be brief.",
  send: "You can message:",
  result: "Only this delivers your result",
  path: "From now on, run wfa as",
};
const ALL = ["instructions", "send", "result"];

function partsOf(prompt) {
  return Object.keys(PARTS).filter((name) => prompt.includes(PARTS[name]));
}

async function instructed(wf) {
  const retry = { tries: 2 };
  const a = await wf.agents.open({ key: "a", runtime: "codex", instructions: "Be brief.", retry });
  const [b] = await open(wf, "b");
  await wf.messages.allow({ from: a, to: b, purpose: "Talk." });
  return a;
}

/** Finishes each of the agent's next turns, and gives what their prompts taught. */
async function taughtIn(turn, key, ...results) {
  const taught = [];
  for (const value of results) {
    const next = await turn(key);
    taught.push(partsOf(next.prompt));
    await next.result(value).then(next.end);
  }
  return taught;
}

test("a command is taught once, and again when it changes, even back to what it was", async () => {
  const { turn } = await byHand(async (wf) => {
    const a = await instructed(wf);
    for (const schema of [undefined, undefined, z.number(), undefined]) await result(a, { schema });
    const [c] = await open(wf, "c");
    await wf.messages.allow({ from: a, to: c, purpose: "Check." });
    await result(a);
  });
  expect(await taughtIn(turn, "a", "x", "x", "1", "x", "x")).toEqual([
    ALL,
    [],
    ["result"],
    ["result"],
    ["send"],
  ]);
});

test("an agent is told once that it has nobody left to message", async () => {
  const { turn } = await byHand(async (wf) => {
    const [a, b] = await open(wf, "a", "b");
    await wf.messages.allow({ from: a, to: b, purpose: "Talk." });
    await result(a).then(() => b.close());
    await result(a).then(() => result(a));
  });
  const told = [];
  while (told.length < 3) {
    const a = await turn("a");
    told.push(a.prompt.includes("nobody left to message"));
    await a.result().then(a.end);
  }
  expect(told).toEqual([false, true, false]);
});

test("all is taught again after either kind of compaction, and to a fork", async () => {
  const { turn } = await byHand(async (wf) => {
    const a = await instructed(wf);
    await result(a).then(() => result(a));
    await a.compact();
    await result(a).then(() => result(a));
    await result(await a.fork({ key: "copy" }));
  });
  const first = await turn("a");
  await first.result().then(first.endCompacted);
  expect(await taughtIn(turn, "a", "x", "x")).toEqual([ALL, ALL]);

  const last = await turn("a");
  expect(partsOf(last.prompt)).toEqual([]);
  expect(partsOf(last.options.afterCompaction)).toEqual(ALL);
  await last.result().then(last.end);
  expect(await taughtIn(turn, "copy", "x")).toEqual([["instructions", "result"]]);
});

test("a turn that the model never heard taught nothing", async () => {
  const { turn } = await byHand(async (wf) => {
    const a = await instructed(wf);
    await result(a).then(() => result(a, { schema: z.number() }));
  });
  await taughtIn(turn, "a", "x");
  (await turn("a")).fail({ retryable: true, retryAt: Date.now() + 20 });
  expect(await taughtIn(turn, "a", "1")).toEqual([["result"]]);
});

const withoutTaught = ({ taught: _taught, ...entry }) => entry;

test.each([
  ["nothing, if nothing has changed", WFA, (entry) => entry, []],
  ["every command, if wfa has moved", "/new/wfa", (entry) => entry, ["send", "result", "path"]],
  ["every command, if the release ran it", WFA, withoutTaught, ["send", "result", "path"]],
])("after a park, a session is taught %s", async (_what, wfa, stored, parts) => {
  const workflow = async (wf) => result((await withBoss(wf)).a);
  const launch = { file: "", cwd: "/", args: {}, park: true };
  const store = new MemoryStore();
  const append = store.append.bind(store);
  store.append = (batch) => append({ ...batch, entries: batch.entries.map(stored) });

  const before = await byHand(workflow, { launch, store });
  const a = await before.turn("a");
  await a.ask("boss").then(a.end);
  expect((await before.attempt.ended).ending.outcome).toBe("parked");
  await before.attempt.record.submit({
    type: "holder-reply",
    agent: "a",
    text: "Go.",
    via: "test",
  });

  const after = await byHand(workflow, { launch, store, wfa, later: { how: "wake", after: 1 } });
  const { prompt } = await after.turn("a");
  expect(partsOf(prompt)).toEqual(parts);
  expect(prompt).toContain(`${wfa} result`);
});
