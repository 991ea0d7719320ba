import { answer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import workflow, { Change } from "./architect.ts";

const args = { task: "Cache the price list." };

test("the architect's decision shapes the change", async () => {
  const run = await testWorkflow(workflow, {
    args,
    agents: {
      implementer: answer(Change, async (turn) => {
        const sent = await turn.send("architect", "In memory, or on disk?", { awaitReply: true });
        return { summary: sent.kind === "replied" ? sent.text : "Guessed.", testsPass: true };
      }),
    },
    messages: { architect: (question) => question.reply("In memory.") },
  });

  expect(run.value).toEqual({ summary: "In memory.", testsPass: true, consultations: 1 });

  const [task, reply] = run.promptsOf("implementer");
  expect(task.text).toContain("Cache the price list.");
  expect(reply).toMatchObject({ kind: "resumed", text: expect.stringContaining("In memory.") });
});

test("an architect that is not asked never runs", async () => {
  const implementer = answer(Change, { summary: "Cached.", testsPass: true });
  const run = await testWorkflow(workflow, { args, agents: { implementer } });

  expect(run.turnsOf("architect")).toEqual([]);
});
