import { readdir } from "node:fs/promises";
import { noAnswer } from "@awf/testing";
import { expect, test } from "vitest";
import { flow, open } from "../test-support/flows.ts";

const LINE = /step\.test\.ts:\d+/;

test.each([
  ["at the top", (_wf, code) => code()],
  ["in a stage", (wf, code) => wf.stage("ship", code)],
  ["in an item", (wf, code) => wf.parallel([1], code)],
])(
  "a step with no await %s that throws after the code returns fails the run",
  async (_, around) => {
    const run = await flow((wf) =>
      around(wf, () => {
        wf.step("push", () => readdir(".").then(() => Promise.reject(new Error("rejected"))));
      }),
    );
    expect(run.ending).toMatchObject({ outcome: "failed", reason: expect.stringMatching(LINE) });
    expect(run.ending.reason).toMatch(/"push" has no `await`.*rejected/);
  },
);

test("a step with no await that succeeds is recorded, and the run completes", async () => {
  const done = [];
  const run = await flow((wf) => {
    wf.step("push", () => readdir(".").then(() => done.push("push")));
  });
  expect([run.ending.outcome, done]).toEqual(["completed", ["push"]]);
});

test("the loser of a Promise.race may throw after the code returns", async () => {
  const run = await flow((wf) =>
    Promise.race([
      wf.step("slow", () => readdir(".").then(() => Promise.reject(new Error("late")))),
      wf.step("quick", () => "quick"),
    ]),
  );
  expect(run.value).toBe("quick");
});

test("a turn with no await gets a warning that names its line", async () => {
  const run = await flow(
    async (wf) => {
      const [a] = await open(wf, "a");
      a.run({ prompt: "Work." });
    },
    { agents: { a: noAnswer.hang() } },
  );
  expect(run.ending.outcome).toBe("completed");
  expect(run.logs).toEqual([{ message: expect.stringMatching(LINE) }]);
});

test("`errors` takes only classes of errors", async () => {
  const run = await flow((wf) => wf.step("push", { errors: ["NotFound"] }, () => 1));
  expect(run.ending.reason).toContain("list of classes that extend Error");
});
