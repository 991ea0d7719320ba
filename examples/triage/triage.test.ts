import { answer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import workflow from "./triage.ts";

const args = { screenshot: "checkout.png", tracker: "https://tracker.example.com/mcp" };
const triager = answer({ cause: "An expired certificate", firstSeen: "2030-01-31T09:00:00Z" });

test("the agent is given the screenshot, and its date comes back as a Date", async () => {
  const files = { "checkout.png": "" };
  const run = await testWorkflow(workflow, { args, files, agents: { triager } });

  expect(run.turnsOf("triager")[0].prompt).toContain("checkout.png");
  expect(run.value).toBe("An expired certificate (since 2030-01-31)");
});

test("a missing screenshot costs no turn", async () => {
  const run = await testWorkflow(workflow, { args, files: {}, agents: { triager } });

  expect(run.ending.reason).toContain("checkout.png: there is no such file");
  expect(run.turnsOf("triager")).toEqual([]);
});
