import { answer, noAnswer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import workflow from "./build-fixer.ts";

test("a pull request that closes stops the fix", async () => {
  const run = await testWorkflow(workflow, {
    agents: { fixer: [noAnswer.hang()] },
    events: [{ name: "closed", data: {}, after: "5m" }],
  });
  expect(run.value).toBe("The pull request closed first.");
  expect(run.usage).toMatchObject([{ agent: "fixer", outcome: "cancelled" }]);
});

test("a slow description is reported, and left to reach its own timeout", async () => {
  const run = await testWorkflow(workflow, {
    agents: { fixer: [answer("Fixed."), noAnswer.hang()] },
    check: { fixer: { ok: true } },
  });
  expect(run.inbox).toContainEqual(
    expect.objectContaining({ text: expect.stringMatching(/a while/) }),
  );
  expect(run.usage.map(({ outcome }) => outcome)).toEqual(["answered", "timed-out"]);
  expect(run.value).toBe("Fixed.");
});
