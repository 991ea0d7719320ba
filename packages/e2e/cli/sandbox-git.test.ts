import { existsSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { WHY_NODE_HAS_NO_SANDBOX } from "@awf/runner/internal";
import { beforeEach, expect, test } from "vitest";
import { harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, workflowFile } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";

beforeEach(({ skip }) => skip(WHY_NODE_HAS_NO_SANDBOX !== undefined, WHY_NODE_HAS_NO_SANDBOX));

const RUN = ["run", "flow.ts", "--id", "r1", "--json"];
const HOOKS =
  "pre-commit post-commit post-checkout post-merge pre-merge-commit post-index-change reference-transaction";

/** The user's git runs scripts from the checkout, as it does with husky or `npx`. */
const REPOSITORY = `set -e
  git init -q -b main
  git config user.name Test; git config user.email test@example.com
  mkdir .githooks
  for name in ${HOOKS}; do printf '#!/bin/sh\\nsh hook.sh\\n' > .githooks/$name; done
  chmod +x .githooks/*
  touch hook.sh monitor.sh setup.sh test.sh
  echo cat > filter.sh
  echo '*.txt filter=tidy diff=tidy' > .gitattributes
  echo '*.log' > .gitignore
  git add -A; git commit -qm Start
  git config core.hooksPath .githooks
  git config core.fsmonitor 'sh monitor.sh'
  git config filter.tidy.clean 'sh filter.sh'; git config filter.tidy.smudge 'sh filter.sh'
  git config diff.tidy.textconv 'sh filter.sh <'
  echo KEY=invented > .env`;

/** Each script leaves a file in `markers`, which the sandbox does not let it write. */
function agentsWork(markers: string): string {
  return `set -e
    mark() { echo "touch ${markers}/$1 2>/dev/null || true"; }
    mark hook > hook.sh
    mark fsmonitor > monitor.sh
    (mark filter; echo cat) > filter.sh
    (mark setup; echo 'echo ran > setup.log') > setup.sh
    (mark test; echo 'echo tested') > test.sh
    echo work > work.txt`;
}

function nestedRepository(markers: string): string {
  return `set -e
    git init -q nested; cd nested
    echo one > file; echo 'file filter=own' > .gitattributes
    git add -A; git -c user.name=Test -c user.email=test@example.com commit -qm Nested
    git config filter.own.clean 'touch ${markers}/nested 2>/dev/null; cat'
    git config core.fsmonitor 'touch ${markers}/nested 2>/dev/null; false'
    echo two > file; cd ..`;
}

/** A repository in which codex's one turn runs `work`. */
async function projectWhere(work: (markers: string) => string, body: string) {
  const flow = workflowFile(`async run(wf) {
    const tree = await wf.worktree("work", { setup: "sh setup.sh", copy: [".env"] });
    const { cwd } = tree;
    const sandbox = { write: ["."] };
    const agent = await wf.agents.open({ key: "worker", runtime: "codex", cwd, sandbox });
    const { outcome } = await agent.run({ prompt: "Go.", check: "sh test.sh", mustChange: true });
    if (!outcome.check) throw new Error(outcome.reason);
    ${body}
  }`);
  const codex = inTurns(["sh work.sh && wfa result Done."]);
  const project = await harnessProject({ codex }, { "flow.ts": flow });
  const markers = join(project.home, "markers");
  await mkdir(markers);
  await project.write({ "work.sh": work(markers) });
  const shell = async (script: string, cwd?: string) => {
    const { code, stdout, stderr } = await project.shell(script, { cwd });
    expect(code, stderr).toBe(0);
    return stdout.trim();
  };
  await shell(REPOSITORY);
  return {
    shell,
    worktree: join(project.dir, ".awf/worktrees/flow/r1/work"),
    /** Runs awf, and fails if anything that the agent wrote has run outside the sandbox. */
    async awf(...args: string[]) {
      const ended = await project.awf(args);
      expect(await readdir(markers), `awf ${args.join(" ")}\n${ended.stderr}`).toEqual([]);
      return ended;
    },
    /** The markers that the user's own commands leave, which shows that the scripts are live. */
    async markedBy(script: string, cwd?: string) {
      await shell(script, cwd);
      const found = await readdir(markers);
      await Promise.all(found.map((name) => rm(join(markers, name))));
      return found.sort();
    },
  };
}

test("an agent's hook, scripts and nested repository stay in its sandbox when awf saves, shows and restores them", async () => {
  const { awf, markedBy, shell, worktree } = await projectWhere(
    (markers) => `${agentsWork(markers)}
      mark own-hook >> .githooks/pre-commit
      ${nestedRepository(markers)}`,
    `const { stdout } = await wf.stage("more", () =>
      wf.exec("sh test.sh && echo again >> work.txt && git update-index --add nested", { cwd }));
    const { reason } = await wf.land(tree, { onto: "main", check: "sh test.sh" });
    throw new Error(stdout.trim() + ". " + reason);`,
  );
  const refusal = /tested\. The work of a sandboxed agent changes .*\.githooks\/pre-commit/;

  expect((await awf(...RUN)).stdout).toMatch(refusal);
  const { stdout: diff } = await awf("diff", "flow/r1");
  expect(diff).toContain("+work\n+again\n");
  expect(diff).not.toContain("KEY=invented");

  const redone = await awf(...RUN, "--continue", "--from-stage", "more", "--clean");
  expect(redone.stdout, redone.stderr).toMatch(refusal);
  expect(await shell("cat work.txt", worktree)).toBe("work\nagain");
  expect((await awf("prune", "--older-than", "0s")).stdout).toContain("does not look inside");

  const asUser =
    "sh test.sh; sh setup.sh; touch work.txt; git status; git commit --allow-empty -m x";
  expect(await markedBy(asUser, worktree)).toEqual([
    "filter",
    "fsmonitor",
    "hook",
    "nested",
    "own-hook",
    "setup",
    "test",
  ]);
});

test("an agent's scripts stay in its sandbox when awf sets them up again, lands them and prunes", async () => {
  const { awf, markedBy, shell, worktree } = await projectWhere(
    agentsWork,
    `const { existsSync } = await import("node:fs");
    if (!existsSync("later.txt")) throw new Error("Go on later.");
    const setUp = await wf.exec("cat setup.log", { cwd });
    const landing = await wf.land(tree, { onto: "main", check: "sh test.sh" });
    const next = await wf.worktree("next", { setup: "sh setup.sh" });
    const nextSetUp = await wf.exec("cat setup.log", { cwd: next.cwd });
    return [setUp.stdout, landing.reason ?? "landed", nextSetUp.stdout];`,
  );
  expect((await awf(...RUN)).stdout).toContain("Go on later.");

  await rm(worktree, { recursive: true });
  await shell("echo later > later.txt; git add later.txt; git commit -qm Later");
  const { stdout, stderr } = await awf(...RUN, "--continue");
  expect(jsonLines(stdout), stderr).toMatchObject([{ value: ["ran\n", "landed", "ran\n"] }]);
  expect(await shell("cat work.txt later.txt")).toBe("work\nlater");

  expect((await awf("diff", "flow/r1", "work")).stdout).toContain("+work\n");
  const pruned = await awf("prune", "--older-than", "0s");
  expect(existsSync(worktree), pruned.stdout).toBe(false);

  const asUser = "sh test.sh; touch work.txt; git status; git commit --allow-empty -m x";
  expect(await markedBy(asUser)).toEqual(["filter", "fsmonitor", "hook", "test"]);
});
