import { readFileSync } from "node:fs";
import { join } from "node:path";
import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer, testWorkflow } from "../index.ts";

const bump = defineWorkflow({
  meta: { name: "bump" },
  async run(wf) {
    const tree = await wf.worktree("bump", { setup: "npm ci" });
    const { stdout } = await wf.exec("npm outdated", { cwd: tree.cwd });
    const dev = await wf.agents.open({ key: "dev", runtime: "codex", cwd: tree.cwd });
    const { outcome } = await dev.run({ prompt: `Update ${stdout}.`, check: "npm test" });
    if (!outcome.answered) wf.stop(outcome.reason);
    return wf.land(tree, { onto: "main", check: "npm test", fixWith: dev });
  },
});

test("a task goes from a worktree to a landing with no repository", async () => {
  const run = await testWorkflow(bump, {
    agents: { dev: answer("Done.") },
    worktree: { bump: { files: { "package.json": "{}" } } },
    exec: { "npm outdated": { exitCode: 1, stdout: "zod" } },
    check: { dev: [{ ok: false, output: "1 test failed" }, { ok: true }] },
    land: { bump: [{ conflict: ["package.json"] }, { landed: true }] },
  });
  expect(run.value).toMatchObject({ landed: true });

  const [first, mended, merged] = run.turnsOf("dev");
  expect(readFileSync(join(first.cwd, "package.json"), "utf8")).toBe("{}");
  expect(first.prompt).toBe("Update zod.");
  expect(mended.failedCheck.output).toBe("1 test failed");
  expect(merged.prompt).toContain("package.json");
  expect(run.commands.map(({ command }) => command)).toEqual(["npm outdated"]);
});
