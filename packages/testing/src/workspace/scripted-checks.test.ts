import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer, testWorkflow } from "../index.ts";

const fixer = defineWorkflow({
  meta: { name: "fixer" },
  async run(wf) {
    const dev = await wf.agents.open({ key: "dev", runtime: "claude" });
    const { outcome } = await dev.run({
      prompt: "Make the parser accept trailing commas.",
      check: "npm test",
      mustChange: true,
    });
    return outcome.answered ? outcome.value : wf.stop(outcome.reason);
  },
});

const once = (options) =>
  defineWorkflow({
    meta: { name: "once" },
    async run(wf) {
      const dev = await wf.agents.open({ key: "dev", runtime: "claude" });
      return (await dev.run({ prompt: "Work.", ...options })).outcome;
    },
  });
const agents = { dev: answer("Done.") };

test("the same script meets each turn that follows a failed check", async () => {
  const run = await testWorkflow(fixer, {
    agents: { dev: answer((turn) => (turn.failedCheck ? "Fixed." : "Done.")) },
    check: { dev: ["no change", { ok: false, output: "1 test failed" }, { ok: true }] },
  });
  expect(run.value).toBe("Fixed.");
  expect(run.turnsOf("dev").map(({ n, failedCheck }) => [n, failedCheck])).toEqual([
    [1, undefined],
    [1, { try: 1, noChange: true, output: "" }],
    [1, { try: 2, noChange: false, output: "1 test failed" }],
  ]);
});

test("a script stands in for a function too, and is told of the try", async () => {
  const calls = [];
  const lint = () => expect.unreachable();
  const run = await testWorkflow(once({ check: lint }), {
    agents,
    check: { "*": (call) => ({ ok: calls.push(call) === 2 }) },
  });
  expect(run.value.check).toEqual({ command: "lint()" });
  const call = { agent: "dev", cwd: run.cwd, command: "lint()", value: "Done." };
  expect(calls).toEqual([1, 2].map((count) => ({ ...call, try: count })));
});

test("mustChange holds with no script", async () => {
  const { value } = await testWorkflow(once({ mustChange: true }), { agents });
  expect(value).toMatchObject({ kind: "answered" });
  expect(value).not.toHaveProperty("check");
});

test.each([
  [{ check: "npm test" }, undefined, 'Add `check: { "dev": { ok: true } }`'],
  [{ check: "npm test" }, { dev: [{ ok: false }] }, "ran out after 1 entry"],
  [{ check: "npm test" }, { dev: [{ ok: true }, { ok: true }] }, "call 2: it never came"],
  [{ check: "npm test" }, { dev: true }, "must give { ok: true }"],
  [{ check: "npm test" }, { dev: "no change" }, "has no `mustChange`"],
  [{ mustChange: true }, { dev: { ok: false } }, "has no `check` to fail"],
])("%j with the script %j fails the test", async (options, check, message) => {
  await expect(testWorkflow(once(options), { agents, check })).rejects.toThrow(message);
});
