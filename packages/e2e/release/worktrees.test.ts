import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { scratchFolder, scratchRepository } from "../../git/src/test-support/scratch-repository.ts";
import { TODAYS_AWF } from "./kept-project.mjs";
import { releasedAwf } from "./released.mjs";

const FLOW = `import { defineWorkflow } from "@awf/workflow";
export default defineWorkflow({
  meta: { name: "flow" },
  async run(wf) {
    const trees = [
      await wf.stage("prepare", () => wf.worktree("staged", { branch: "fix" })),
      await wf.worktree("plain"),
      await wf.worktree("half"),
      await wf.worktree("deleted"),
    ];
    if (wf.attempt === 1) throw new Error("not yet");
    return trees.map(({ branch }) => branch);
  },
});`;

test("the release's worktrees are taken as they are, with their uncommitted work", async () => {
  const repo = scratchRepository({ "flow.ts": FLOW, "a.txt": "a" });
  const json = async (awf: string, ...words: string[]) => {
    const options = { cwd: repo.path, reject: false };
    return JSON.parse((await execa(process.execPath, [awf, ...words, "--json"], options)).stdout);
  };
  const start = ["run", "flow.ts", "--id", "r1"];
  const tree = (key: string) => scratchFolder(join(repo.path, ".awf/worktrees/flow/r1", key));
  await json(await releasedAwf(), ...start);

  const kept = ["staged", "plain", "half"];
  for (const key of kept) tree(key).write({ "a.txt": "edited" });
  // As a kill in the checkout leaves it.
  repo.write({ ".git/worktrees/half/locked": "initializing\n" });
  for (const file of [".git/worktrees/half/index", ".awf/worktrees/flow/r1/half/flow.ts"])
    rmSync(join(repo.path, file));
  rmSync(tree("deleted").path, { recursive: true });
  repo.write({
    "awf.config.ts": 'export default { worktrees: { root: "~/new", setup: "touch set-up" } };',
  });

  expect(await json(TODAYS_AWF, ...start, "--continue")).toMatchObject({
    held: { code: "worktree", why: expect.stringContaining("r1/deleted is gone") },
  });
  expect((await json(TODAYS_AWF, "retry", "r1")).value).toEqual([
    "fix",
    ...["plain", "half", "deleted"].map((key) => `awf/flow/r1/${key}`),
  ]);
  expect(kept.map((key) => tree(key).git("status", "--porcelain"))).toEqual(
    kept.map(() => "M a.txt"),
  );
  expect(existsSync(join(tree("deleted").path, "set-up"))).toBe(true);
  expect(
    (await execa(process.execPath, [TODAYS_AWF, "diff", "r1", "staged"], { cwd: repo.path }))
      .stdout,
  ).toContain("+edited");
});
