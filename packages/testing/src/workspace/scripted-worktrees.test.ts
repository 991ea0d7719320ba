import { readFileSync } from "node:fs";
import { join } from "node:path";
import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer, testWorkflow } from "../index.ts";

const reader = defineWorkflow({
  meta: { name: "reader" },
  async run(wf) {
    const tree = await wf.worktree("parser", { copy: [".env"], setup: "npm ci" });
    const dev = await wf.agents.open({ key: "dev", runtime: "codex", cwd: tree.cwd });
    const { outcome } = await dev.run({
      prompt: readFileSync(join(tree.cwd, "notes.txt"), "utf8"),
    });
    return outcome.answered ? outcome.value : outcome.kind;
  },
});

test("a script gives a worktree its files, with no repository and no setup", async () => {
  const run = await testWorkflow(reader, {
    worktree: { parser: { files: { "notes.txt": "Mind the commas." } } },
    agents: { dev: answer((turn) => turn.prompt) },
  });
  expect(run.value).toBe("Mind the commas.");
});

test("a mistyped script fails the test", async () => {
  const worktree = { parser: { eror: "npm ci failed" } };
  await expect(testWorkflow(reader, { worktree })).rejects.toThrow("eror");
});
