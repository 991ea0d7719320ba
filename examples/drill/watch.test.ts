import { drillWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import scripts from "./watch.rehearsal.ts";
import watch from "./watch.ts";
import fixed from "./watch-fixed.ts";

test("the drill finds the count that a wake resets", async () => {
  const { faults } = await drillWorkflow(watch, scripts);
  expect(faults).toMatchObject([{ kind: "prompt", at: { line: 14 } }]);
});

test("the workflow survives its drill", async () => {
  const { faults } = await drillWorkflow(fixed, scripts);
  expect(faults).toEqual([]);
});
