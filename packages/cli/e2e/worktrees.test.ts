import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { workflowFile } from "./test-support/index.ts";
import { printedCommand, watchedProject } from "./test-support/waiting-runs.ts";

/** Commits in a worktree that a finished stage made, once the event `go` has come. */
const FLOW = `import { writeFileSync } from "node:fs";
${workflowFile(`events: { go: z.object({}) },
  async run(wf) {
    const { cwd } = await wf.stage("prepare", () => wf.worktree("w"));
    await wf.step("draft", () => writeFileSync(cwd + "/draft.txt", "draft"));
    await wf.race("go", { go: wf.signal("go") });
    await wf.exec("test -e installed && git add draft.txt && git commit -qm woken", { cwd, reject: true });
    return cwd;
  }`)}`;

const config = (root: string): string =>
  `export default { worktrees: { root: "${root}", copy: [".env"], setup: "cp .env installed" } };`;

async function repository() {
  const project = await watchedProject({
    "app/flow.ts": FLOW,
    "app/awf.config.ts": config("~/trees"),
    "app/.gitignore": "installed\n",
  });
  const sh = async (command: string) => {
    const { code, stdout, stderr } = await project.shell(command);
    expect(code, stderr).toBe(0);
    return stdout.trim();
  };
  await sh(`cd app && git init -q && git config user.name t && git config user.email t@example.com
    git add . && git commit -qm first && echo secret > .env`);
  const lastCommit = (folder: string) => sh(`git -C ${folder} log -1 --format=%s awf/flow/r1/w`);
  return { ...project, sh, lastCommit };
}

test("with a root outside the project, a run is found, copied, moved and pruned", async () => {
  const project = await repository();
  const { sh } = project;
  await sh("cd app && awf run flow.ts --id r1");
  const tree = await sh("cd ~/trees/app-*/flow/r1/w && pwd -P");
  expect(await sh(`cd ${tree} && awf runs`)).toContain("flow/r1");

  const { stderr } = await project.shell("cp -a app copy && cd copy && awf emit r1 go");
  const ofCopy = await sh(printedCommand(stderr, "next"));
  expect(ofCopy).toMatch(/\/trees\/copy-\w+\/flow\/r1\/w$/);
  await sh("cd copy && awf prune --older-than 0s");
  expect([await project.lastCommit("copy"), await project.lastCommit("app")]).toEqual([
    "woken",
    "first",
  ]);
  expect([existsSync(ofCopy), existsSync(tree)]).toEqual([false, true]);

  await sh(`mv app renamed && cd renamed && echo '${config("../elsewhere")}' > awf.config.ts
    awf emit r1 go`);
  await expect
    .poll(() => project.json(["runs", "r1", "--cwd", "renamed"]))
    .toMatchObject({ outcome: "completed", value: tree });
  expect(await project.lastCommit("renamed")).toBe("woken");
  await sh("cd renamed && awf prune --older-than 0s");
  expect(existsSync(tree)).toBe(false);
  expect(await sh("git -C renamed worktree list")).not.toContain("trees");
});

test("a run that is killed in the checkout, and whose worktree is then lost, still finishes", async () => {
  const project = await repository();
  const { sh } = project;
  // The filter runs when half the files are written, and ends awf and git's process group.
  await sh(`cd app && echo 'flow.ts filter=k' > .git/info/attributes
    git config filter.k.smudge 'kill -9 $RUN 0'`);
  await project.shell("cd app && sh -c 'RUN=$$ exec awf run flow.ts --id r1'");
  const tree = await sh("cd ~/trees/app-*/flow/r1/w && pwd -P");
  expect(await sh(`ls ${tree}`)).toBe("awf.config.ts");

  await sh("cd app && rm .git/info/attributes && awf run flow.ts --id r1 --continue");
  expect(await sh(`git -C ${tree} status --porcelain`)).toBe("?? .env\n?? draft.txt");

  await sh(`rm -r ~/trees && cd app
    git for-each-ref --format='delete %(refname)' refs/awf | git update-ref --stdin
    git prune --expire=now && awf emit r1 go`);
  await expect
    .poll(() => project.json(["runs", "r1", "--cwd", "app"]))
    .toMatchObject({ held: { code: "worktree" } });
  const { held } = await project.json(["runs", "r1", "--cwd", "app"]);
  const retried = await project.shell(held.next);
  expect(retried.stderr).toContain("starts again from awf/flow/r1/w");
  expect(retried.stderr).toContain("pathspec 'draft.txt' did not match");
  expect(await sh(`cat ${tree}/installed`)).toBe("secret");
});
