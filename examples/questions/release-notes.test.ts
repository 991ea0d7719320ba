import { answer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import workflow from "./release-notes.ts";

const writer = answer(async (turn) => (await turn.ask("Mention the outage?")) ?? "Left out.");

test("the person settles the plan, and answers the writer", async () => {
  const run = await testWorkflow(workflow, { agents: { writer }, user: ["2", "-", "Briefly."] });

  expect(run.turnsOf("writer")[0].prompt).toContain("for contributors, in 200 words");
  expect(run.value).toBe("Briefly.");
});

test("with nobody there it still finishes, and the log has the question", async () => {
  const run = await testWorkflow(workflow, { agents: { writer } });

  expect(run.value).toBe("Left out.");
  expect(run.logs).toEqual([{ message: "writer wanted to know: Mention the outage?" }]);
});
