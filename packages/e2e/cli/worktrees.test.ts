import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { SLOWLY, workflowFile } from "../test-support/index.ts";
import { printedCommand, watchedProject } from "../test-support/waiting-runs.ts";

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

async function repository(files = {}) {
  const project = await watchedProject({
    "app/flow.ts": FLOW,
    "app/awf.config.ts": config("~/trees"),
    "app/.gitignore": "installed\n",
    ...files,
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
    .poll(() => project.json(["runs", "r1", "--cwd", "renamed"]), SLOWLY)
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
    .poll(() => project.json(["runs", "r1", "--cwd", "app"]), SLOWLY)
    .toMatchObject({ held: { code: "worktree" } });
  const { held } = await project.json(["runs", "r1", "--cwd", "app"]);
  const retried = await project.shell(held.next);
  expect(retried.stderr).toContain("starts again from awf/flow/r1/w");
  expect(retried.stderr).toContain("pathspec 'draft.txt' did not match");
  expect(await sh(`cat ${tree}/installed`)).toBe("secret");
});

/** Each attempt finishes the worktree that the last was killed in, and is killed a command later in the next. */
const SWEEP = `import { existsSync, writeFileSync } from "node:fs";
${workflowFile(`async run(wf) {
    const fuse = process.env.HOME + "/fuse";
    for (let at = 1; ; at++) {
      const wasKilled = await wf.stage("at-" + at, async () => {
        const isNew = !existsSync(fuse + at);
        if (isNew) for (const file of [fuse, fuse + at]) writeFileSync(file, String(at));
        await wf.worktree("w" + at);
        writeFileSync(fuse, "0");
        return !isNew;
      });
      if (!wasKilled) return at;
    }
  }`)}`;

const DEADLY_GIT = `#!/bin/sh
PATH=\${PATH#*:}
read left < ~/fuse
echo $((left - 1)) > ~/fuse
[ "$left" = 1 ] && kill -9 $PPID
exec git "$@"`;

test("a run that is killed at each git command gets whole worktrees, and saves no copy", async () => {
  const project = await repository({ "app/sweep.ts": SWEEP, "bin/git": DEADLY_GIT });
  const { sh } = project;
  const last = await sh(`chmod +x bin/git && echo 0 > ~/fuse && cd app
    go() { PATH=$PWD/../bin:$PATH awf run sweep.ts --id r1 "$@"; }
    go; while [ $? = 137 ]; do go --continue; done`);
  expect(Number(last)).toBeGreaterThan(10);

  const found = await sh(`for tree in ~/trees/app-*/flow/r1/*; do
    echo $(git -C $tree status --porcelain --branch) $(cat $tree/installed); done`);
  const keys = Array.from({ length: Number(last) }, (_, index) => `w${index + 1}`);
  expect(found.split("\n").sort()).toEqual(
    keys.map((key) => `## awf/flow/r1/${key} ?? .env secret`).sort(),
  );
  expect(await sh("git -C app worktree list --porcelain")).not.toContain("locked");
  expect(await sh("git -C app log --all --format=%H -- .env")).toBe("");
}, 300_000);
