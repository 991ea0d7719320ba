import { answer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import workflow, { Entry } from "./changelog.ts";

const agents = { writer: answer(Entry, { kind: "fixed", text: "Logins no longer time out" }) };

test("the runtime may be left out, and the answer becomes a line", async () => {
  const run = await testWorkflow(workflow, { args: { commit: "4f2a9c1" }, agents });

  expect(run.value).toBe("fixed: Logins no longer time out");
});

test("a branch's name is refused in place of a hash", async () => {
  const run = testWorkflow(workflow, { args: { commit: "main" }, agents });

  await expect(run).rejects.toThrow("commit: expected text that matches");
});
