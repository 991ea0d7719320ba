import { answer, testWorkflow } from "@awf/testing";
import { expect, test, vi } from "vitest";
import workflow, { release } from "./release.ts";

const args = { version: "v2.0" };
const agents = { writer: answer("Faster starts.") };
const event = { name: "owner:reply", data: { text: "Yes." } };

test("a typo that is fixed while the run waits holds it, and an upgrade repeats nothing", async () => {
  const before = release("Write the relase notes.");
  const after = release("Write the release notes.");
  const steps = { tag: vi.fn() };

  const earlier = await testWorkflow(before, { args, agents, steps });
  const woken = await testWorkflow(after, { earlier, steps, wake: true, event });
  expect(woken.held?.code).toBe("changed");

  const upgraded = await testWorkflow(after, { earlier: woken, steps, upgrade: true });
  expect(upgraded.value).toEqual({ notes: "Faster starts.", reply: "Yes." });
  expect(upgraded.rewound).toEqual([]);
  expect(steps.tag).toHaveBeenCalledOnce();
});

test("nobody is asked to approve a release that could not be tagged", async () => {
  const tag = () => {
    throw new Error("The tag exists.");
  };
  const run = await testWorkflow(workflow, { args, agents, steps: { tag } });

  expect(run.ending).toMatchObject({ outcome: "failed", reason: "The tag exists." });
  expect(run.inbox.filter(({ kind }) => kind === "post")).toEqual([]);
});
