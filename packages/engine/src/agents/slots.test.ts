import { tool } from "@awf/workflow";
import { expect, test } from "vitest";
import { open, pair, result } from "../test-support/flows.ts";
import { byHand } from "../test-support/hand-host.ts";

const working = ({ record }) =>
  [...record.state.agents.values()].filter(({ turn }) => turn).map(({ key }) => key);

test("no more agents work at once than the bound, and the next starts when one ends", async () => {
  const { attempt, turn } = await byHand(
    async (wf) => Promise.all((await open(wf, "a", "b", "c")).map((agent) => result(agent))),
    {
      maxAgents: 2,
    },
  );
  const [a] = [await turn("a"), await turn("b")];
  expect(working(attempt)).toEqual(["a", "b"]);
  await a.result().then(a.end);
  await turn("c");
  expect(working(attempt)).toEqual(["b", "c"]);
});

test("with one slot, an agent that awaits a reply lets its peer work", async () => {
  const { turn } = await byHand(async (wf) => result((await pair(wf)).a), { maxAgents: 1 });
  const a = await turn("a");
  await a.ask("b").then(a.end);
  const b = await turn("b");
  await b.reply("a", "Yes.").then(b.end);
  expect((await turn("a")).prompt).toContain("> Yes.");
});

test("with one slot, a tool can run another agent", async () => {
  const { turn } = await byHand(
    async (wf) => {
      const [b] = await open(wf, "b");
      const consult = tool({ description: "Asks b.", handler: () => result(b) });
      await result(await wf.agents.open({ key: "a", runtime: "codex", tools: { consult } }));
    },
    { maxAgents: 1 },
  );
  const call = (await turn("a")).tool("consult");
  const b = await turn("b");
  await b.result("Go ahead.").then(b.end);
  expect((await call).text).toContain("Go ahead.");
});
