import { answer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import rehearsal from "./nightly.rehearsal.ts";
import workflow from "./nightly.ts";

test("the run parks on the agent's question, and lands the work after the answer", async () => {
  const earlier = await testWorkflow(workflow, { ...rehearsal, park: true });
  expect(earlier.ending.outcome).toBe("parked");

  const run = await testWorkflow(workflow, {
    ...rehearsal,
    earlier,
    wake: true,
    participants: { owner: (event) => event.asks && event.reply("Yes.", { after: "8h" }) },
    check: { dev: [{ ok: true }] },
    land: { todo: [{ landed: true }] },
  });
  expect(run.value).toBe("Fixed the TODO in api.ts.");
});

test("work that keeps failing its check does not land", async () => {
  const run = await testWorkflow(workflow, {
    agents: { dev: answer("Done.") },
    check: { dev: { ok: false, output: "1 test failed" } },
    land: { todo: [] },
  });
  expect(run.ending).toMatchObject({
    outcome: "stopped",
    reason: expect.stringContaining("1 test failed"),
  });
});
