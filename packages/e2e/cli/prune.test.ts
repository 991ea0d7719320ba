import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonLines, type ScratchProject, WAITS, workflowFile } from "../test-support/index.ts";
import { ASK, asking, CONTINUE, START, watchedProject } from "../test-support/waiting-runs.ts";

const ALL = ["prune", "--older-than", "0s"];

async function fates(project: ScratchProject) {
  const { code, stdout } = await project.awf([...ALL, "--json"]);
  expect(code, stdout).toBe(0);
  return Object.fromEntries(
    jsonLines(stdout).map(({ ref, outcome, why }) => [ref, why ?? outcome]),
  );
}

test("an old run goes with its folder, a cursor outlives it, and its id is free again", async () => {
  const project = await watchedProject(asking());
  await project.awf([...ASK, "--park"]);
  await project.awf(["cancel", "r1"]);
  const { cursor } = jsonLines((await project.awf(["inbox", "--json"])).stdout).at(-1);

  expect(await project.json(["prune", "--older-than", "30"])).toMatchObject({ code: "usage" });
  expect((await project.awf(["prune"])).stderr).toContain("No run is older than 30d");
  expect((await project.awf([...ALL, "--dry-run"])).stdout).toContain("would remove flow/r1");
  expect(await project.read(".awf/runs/flow/r1/output.json")).toContain("flow/r1");
  expect((await project.awf(ALL)).stdout).toBe("✓ removed flow/r1 (cancelled)\n");
  expect(existsSync(join(project.dir, ".awf/runs/flow"))).toBe(false);

  expect(await project.json([...ASK, "--park"])).toMatchObject({ attempt: 1 });
  expect((await project.awf(["inbox", "--after", cursor])).stdout).toContain("Ship?");
});

test("a run that is live, parked, asking or holding an answer stays", async () => {
  const project = await watchedProject({ ...asking(), "waits.ts": WAITS });
  const asker = project.start(ASK);
  const live = project.start(["run", "waits.ts", "--id", "live"]);
  await project.awf(["run", "flow.ts", "--id", "parked", "--rehearse", "scripts.ts", "--park"]);
  await Promise.all([asker.printed("awf reply"), live.printed("waiting")]);
  asker.kill("SIGKILL");
  await asker.finished;
  expect(await fates(project)).toEqual({
    "flow/r1": "it has an open question",
    "flow/live": "it is running",
    "flow/parked": "it is parked",
  });

  live.kill("SIGKILL");
  await live.finished;
  await project.awf(["reply", "r1", "a", "Yes."]);
  expect(await fates(project)).toMatchObject({
    "flow/r1": "it has an unread message",
    "flow/live": "removed",
  });
  expect(await project.json(CONTINUE)).toMatchObject({ value: "Yes." });
});

test("a root that is a file is named, and a pruned run leaves nothing in the root or the refs", async () => {
  const project = await watchedProject({
    "flow.ts": workflowFile('run: async (wf) => (await wf.worktree("w")).path'),
    "awf.config.ts": 'export default { worktrees: { root: "trees" } };',
  });
  const commit = "git -c user.name=test -c user.email=test@example.com commit -qm work";
  await project.shell(`git init -q && git add . && ${commit} && touch trees`);
  const root = join(project.dir, "trees");
  const { stdout, stderr } = await project.awf(START);
  expect(stdout + stderr).toContain(`${root} is not a folder, so it cannot hold worktrees`);

  await project.shell("rm trees");
  expect((await project.json(CONTINUE)).value).toContain(root);
  const refs = async () => (await project.shell("git for-each-ref refs/awf")).stdout;
  expect(await refs()).toContain("refs/awf/checkpoints/flow-r1");
  expect(await fates(project)).toEqual({ "flow/r1": "removed" });
  expect([await refs(), readdirSync(root)]).toEqual(["", []]);
});

test("refs that cannot be deleted are reported, and the run's files go all the same", async () => {
  const project = await watchedProject({
    "flow.ts": workflowFile('run: async (wf) => (await wf.worktree("w")).path'),
  });
  const commit = "git -c user.name=test -c user.email=test@example.com commit -qm work";
  await project.shell(`git init -q && git add . && ${commit}`);
  const cwd = (await project.json(START)).value;
  await project.shell("touch .git/packed-refs.lock");
  const { code, stdout } = await project.awf([...ALL, "--json"]);
  expect([code, stdout]).toEqual([1, expect.stringContaining("refs/awf/checkpoints are left")]);
  expect([cwd, join(project.dir, ".awf/runs/flow")].filter(existsSync)).toEqual([]);
});

test("a worktree goes only when a branch holds all of its work", async () => {
  const project = await watchedProject({
    "flow.ts": workflowFile('run: async (wf) => (await wf.worktree("w")).path'),
  });
  const commit = "git -c user.name=test -c user.email=test@example.com commit -qm work";
  await project.shell(`git init -q && git add . && ${commit}`);
  const cwd = (await project.json(START)).value;

  await project.shell("echo draft > notes.txt", { cwd });
  expect(await fates(project)).toEqual({ "flow/r1": `${cwd} has uncommitted changes` });
  await project.shell(`git checkout -q --detach && git add . && ${commit}`, { cwd });
  expect(await fates(project)).toEqual({ "flow/r1": `${cwd} has commits that are on no branch` });
  await project.shell("git checkout -qB awf/flow/r1/w", { cwd });
  expect(await fates(project)).toEqual({ "flow/r1": "removed" });

  expect(existsSync(cwd)).toBe(false);
  expect((await project.shell("git worktree list")).stdout).not.toContain(cwd);
  expect((await project.shell("git show awf/flow/r1/w:notes.txt")).stdout).toBe("draft\n");
});
