import { expect, test } from "vitest";
import { SLOWLY, workflowFile } from "../test-support/index.ts";
import { printedCommand, watchedProject } from "../test-support/waiting-runs.ts";

/** Commits in a worktree that a finished stage made, once the event `go` has come. */
const FLOW = `import { execSync } from "node:child_process";
${workflowFile(`events: { go: z.object({}) },
  async run(wf) {
    const { path } = await wf.stage("prepare", () => wf.worktree("w"));
    await wf.race("go", { go: wf.signal("go") });
    await wf.step("commit", () => void execSync("git commit --allow-empty -m woken", { cwd: path }));
    return wf.cwd;
  }`)}`;

const GIT = "git init -q && git config user.name t && git config user.email t@example.com";
const SNAPSHOT = "find app -type f -exec cksum {} + | sort";

async function parkedIn(repository: string, ...flags: string[]) {
  const project = await watchedProject({ "app/flow.ts": FLOW });
  const sh = async (command: string) => {
    const { code, stdout, stderr } = await project.shell(command);
    expect(code, stderr).toBe(0);
    return stdout;
  };
  await sh(`cd ${repository} && ${GIT} && git add . && git commit -qm first`);
  await sh(`cd app && awf run flow.ts --id r1 ${flags.join(" ")}`);
  const lastCommit = (folder: string) => sh(`git -C ${folder} log -1 --format=%s awf/flow/r1/w`);
  return { ...project, sh, lastCommit };
}

test("a copy is held, and its retry writes nothing in the original", async () => {
  const project = await parkedIn("app");
  await project.sh("cp -a app copy");
  const before = await project.sh(SNAPSHOT);

  const { stderr } = await project.shell("cd copy && awf emit r1 go");
  expect(stderr).toMatch(/is held \(moved\): .* copy of the one in .*app\/\.awf\/runs/);
  expect(await project.sh(printedCommand(stderr, "next"))).toBe(`${project.dir}/copy\n`);
  expect(await project.lastCommit("copy")).toBe("woken\n");
  await project.sh("cd copy && awf prune --older-than 0s");
  expect(await project.sh("find copy/.awf -path '*/worktrees/*' -type d")).toBe("");
  expect(await project.sh(SNAPSHOT)).toBe(before);
});

test("a copy that shares the original's repository is not adopted", async () => {
  const project = await parkedIn(".");
  const { stderr } = await project.shell("cp -a app copy && cd copy && awf emit r1 go");
  const retried = await project.shell(printedCommand(stderr, "next"));
  expect(retried.stderr).toContain("its repository was not copied with it");
  expect(await project.lastCommit("app")).toBe("first\n");
});

test("a renamed project goes on in its new place", async () => {
  const project = await parkedIn("app");
  await project.sh("mv app renamed && cd renamed && awf emit r1 go");
  await expect
    .poll(() => project.json(["runs", "r1", "--cwd", "renamed"]), SLOWLY)
    .toMatchObject({ outcome: "completed", value: `${project.dir}/renamed` });
  expect(await project.lastCommit("renamed")).toBe("woken\n");
  expect(await project.sh("ls")).toBe("renamed\n");
});

test("a project that has left its record behind is held, and retried from its new folder", async () => {
  const project = await parkedIn("app", "--run-root", "../runs");
  const { stderr } = await project.shell("mv app renamed && awf emit r1 go --run-root runs");
  expect(stderr).toMatch(/is held \(moved\): The run's folder, .*app, is gone/);
  const next = printedCommand(stderr, "next");
  expect(await project.sh(`cd renamed && ${next}`)).toBe(`${project.dir}/renamed\n`);
});
