import { chmod, readdir } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SLOWLY } from "../test-support/index.ts";
import { ASK, watchedProject } from "../test-support/waiting-runs.ts";
import { workflowFile } from "../test-support/workflow-file.ts";

const FILES = {
  "flow.ts": workflowFile(`run: (wf) => wf.parallel(["w"], async (key) => {
    const tree = await wf.worktree(key);
    const from = await wf.agents.open({ key: "dev", runtime: "codex", cwd: tree.cwd });
    const to = await wf.participants.connect({ key: "lead" });
    await wf.messages.allow({ from, to, purpose: "Ask.", assume: true });
    await from.run({ prompt: "Go." });
    return (await wf.land(tree, { onto: "night", message: "Work" })).landed;
  }),`),
  "scripts.ts": `import { execSync } from "node:child_process";
    import { answer } from "@awf/testing";
    export default { agents: { dev: answer(async ({ cwd, send }) => {
      const sent = await send("lead", "Which?", { awaitReply: true, assume: "The old one" });
      const guess = "touch committed; git add committed; git commit -qm guess; touch loose";
      execSync(sent.kind === "assumed" ? guess : "touch new", { cwd });
      return sent.kind;
    }) } };`,
  // Kills awf once the files are restored, and before the branch is.
  "shim/git": `#!/bin/sh\n/usr/bin/git "$@" || exit\ncase "$*" in *read-tree*" -u "*) kill -9 $PPID;; esac\n`,
};

test("a kill in the middle of restoring an overruled worktree loses nothing, and lands no guess", async () => {
  const project = await watchedProject(FILES);
  await chmod(join(project.dir, "shim/git"), 0o755);
  const sh = async (script: string) => {
    const { code, stdout, stderr } = await project.shell(`set -e; ${script}`);
    expect(code, stderr).toBe(0);
    return stdout.split("\n").filter(Boolean);
  };
  await sh(`git config --global user.name Test; git config --global user.email test@example.com
    git init -q -b main; git commit -q --allow-empty -m first; git branch night`);

  const live = project.start(ASK, { env: { PATH: `${project.dir}/shim:${project.env.PATH}` } });
  await expect.poll(() => project.entries("operation-ended"), SLOWLY).toHaveLength(1);
  const { savedAt } = await project.json(["reply", "r1", "dev", "The new one"]);
  expect((await live.finished).code).toBeNull();
  expect(await readdir(join(project.dir, ".awf/worktrees/flow/r1/w"))).toEqual([".git"]);
  expect(await sh("git log --format=%s awf/flow/r1/w")).toEqual(["guess", "first"]);

  expect(await project.awf([...ASK, "--continue"])).toMatchObject({ code: 0 });
  expect((await project.reaches("completed")).value).toEqual([true]);
  expect(await sh("git ls-tree --name-only night")).toEqual(["new"]);
  expect(await sh("git log --branches --format=%s")).not.toContain("guess");
  expect(await sh(`git ls-tree --name-only ${savedAt}`)).toEqual(["committed", "loose"]);
});
