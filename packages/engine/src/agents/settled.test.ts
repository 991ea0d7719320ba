import { expect, test } from "vitest";
import { gate, pair, result } from "../test-support/flows.ts";
import { byHand } from "../test-support/hand-host.ts";

const twoAgents = () => byHand(async (wf) => result((await pair(wf)).a));

test("a task waits for background work until it has a result", async () => {
  const a = await (await twoAgents()).turn("a");
  await a.send("b");
  expect(a.options.isSettled()).toBe(false);
  await a.result();
  expect(a.options.isSettled()).toBe(true);
});

test("a question settles its asker, and the reply settles whoever was asked", async () => {
  const { turn } = await twoAgents();
  const a = await turn("a");
  await a.ask("b");
  const b = await turn("b");
  expect([a, b].map(({ options }) => options.isSettled())).toEqual([true, false]);
  await b.reply("a");
  expect(b.options.isSettled()).toBe(true);
});

test("a message does not wait behind the background work of the one before", async () => {
  const { turn } = await twoAgents();
  const a = await turn("a");
  await a.send("b", "Start the dev server.");
  const b = await turn("b");
  expect(b.options.isSettled()).toBe(false);
  await a.send("b", "Now stop it.");
  expect(b.options.isSettled()).toBe(true);
});

test("an agent that owes a reply is not settled by an earlier reply, or by another message", async () => {
  const { turn } = await twoAgents();
  const a = await turn("a");
  await a.ask("b").then(a.end);
  const b = await turn("b");
  await b.askBack("a").then(b.end);
  const again = await turn("a");
  await again.askBack("b");
  const owing = await turn("b");
  await again.send("b", "One more thing.");
  expect(owing.options.isSettled()).toBe(false);
});

test.each([
  [{ kind: "permission", tool: "Write", text: "/etc/hosts" }, false],
  [{ kind: "question", questions: [{ text: "Which?", options: [] }] }, true],
])("while %j is up, settled is %s", async (request, settled) => {
  const asked = gate();
  const ask = () => new Promise(() => asked.release());
  const { turn } = await byHand(async (wf) =>
    result(await wf.agents.open({ key: "a", runtime: "codex", ask })),
  );
  const a = await turn("a");
  a.raise({ id: "1", ...request });
  await asked.opened;
  expect(a.options.isSettled()).toBe(settled);
});
