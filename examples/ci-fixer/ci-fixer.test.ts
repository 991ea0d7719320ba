import { answer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import workflow from "./ci-fixer.ts";

const agents = { fixer: answer("Pushed.") };
const failures = (count) =>
  Array.from({ length: count }, (_, n) => ({
    name: "failed",
    data: { log: `test ${n} fails` },
    after: `${n + 1}h`,
  }));

test("the count of fixes outlives the wakes between failures", async () => {
  const events = [...failures(2), { name: "merged", data: {}, after: "1d" }];
  expect((await testWorkflow(workflow, { agents, events })).value).toEqual({ fixes: 2 });
});

test("the fourth failure stops the run", async () => {
  const run = await testWorkflow(workflow, { agents, events: failures(4) });
  expect(run.ending).toMatchObject({ outcome: "stopped", reason: "CI still fails after 3 fixes." });
  expect(run.turnsOf("fixer")).toHaveLength(3);
});
