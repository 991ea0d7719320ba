import { defineWorkflow, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { testWorkflow } from "../index.ts";

class Rejected extends Error {}

function shipping() {
  const ran: string[] = [];
  const workflow = defineWorkflow({
    meta: { name: "ship" },
    async run(wf) {
      let tries = 0;
      for (let pushed = false; !pushed; tries++) {
        try {
          await wf.step("push", { errors: [Rejected] }, () => void ran.push("push"));
          pushed = true;
        } catch (error) {
          if (!(error instanceof Rejected)) throw error;
        }
      }
      await wf.sleep("settle", "1h");
      const result = z.object({ number: z.number(), draft: z.boolean().default(false) });
      const pr = await wf.step("open-pr", { result }, () => ({ number: ran.push("open-pr") }));
      return { tries, pr };
    },
  });
  return { workflow, ran };
}

const rejected = () => {
  throw new Rejected("not a fast-forward");
};

test("a step with a script does not run, and one with none does", async () => {
  const { workflow, ran } = shipping();
  const run = await testWorkflow(workflow, { steps: { push: undefined } });
  expect(ran).toEqual(["open-pr"]);
  expect(run.value.pr.number).toBe(1);
});

test("a script is found by pattern, is told of its step, and passes through `result`", async () => {
  const { workflow, ran } = shipping();
  const run = await testWorkflow(workflow, {
    steps: { "*": undefined, "open-*": ({ name, id }) => ({ number: `${name} ${id}`.length }) },
  });
  expect(ran).toEqual([]);
  expect(run.value.pr).toEqual({ number: "open-pr step:open-pr#1".length, draft: false });
});

test("a value that `result` refuses fails the step", async () => {
  const steps = { push: undefined, "open-pr": { number: "7" } };
  const run = await testWorkflow(shipping().workflow, { steps });
  expect(() => run.value).toThrow(/ended failed.*step "open-pr".*number/s);
});

test("what a script throws is the step's error, and a wake takes no entry again", async () => {
  const steps = { push: [rejected, rejected, undefined] };
  const run = await testWorkflow(shipping().workflow, { steps, park: true });
  expect(run.value.tries).toBe(3);
});

test.each([
  [[rejected], 'The step "push": its list in `steps` ran out after 1 entry.'],
  [[undefined, undefined], 'The step "push", call 2: it never came'],
  [() => expect(1).toBe(2), 'The step "push": expected 1 to be 2'],
])("a script at fault rejects the test: %#", async (push, message) => {
  await expect(testWorkflow(shipping().workflow, { steps: { push } })).rejects.toThrow(message);
});

test("a child's step goes by its qualified name, and else by its own", async () => {
  const child = defineWorkflow({
    meta: { name: "child" },
    run: (wf) => wf.step("push", () => "real"),
  });
  const parent = defineWorkflow({
    meta: { name: "parent" },
    run: (wf) => wf.parallel(["api", "ui"], (key) => wf.call(child, {}, { key })),
  });
  const steps = { "*": "any", push: (step) => `of ${step.child}`, "ui/push": "qualified" };
  expect((await testWorkflow(parent, { steps })).value).toEqual(["of api", "qualified"]);
});

test("an empty list for every other step keeps a misspelt name from running the real one", async () => {
  const { workflow, ran } = shipping();
  const steps = { psuh: undefined, "*": [] };
  await expect(testWorkflow(workflow, { steps })).rejects.toThrow('The step "push": its list');
  expect(ran).toEqual([]);
});
