import { execFileSync } from "node:child_process";
import { chmod, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonLines } from "../test-support/awf-process.ts";
import type { Files } from "../test-support/scratch-project.ts";
import { watchedProject } from "../test-support/waiting-runs.ts";
import { workflowFile } from "../test-support/workflow-file.ts";

const RUN = ["run", "flow.ts", "--id", "r1", "--rehearse", "scripts.ts"];

/** Each agent's prompt is a line for the shell, which it runs in its folder. */
const SCRIPTS = `import { execSync } from "node:child_process";
  import { answer } from "@awf/testing";
  export default { agents: { "*": answer(({ cwd, prompt }) => "ran" + execSync(prompt, { cwd })) } };`;

async function repository(body: string, files: Files = {}) {
  const project = await watchedProject({
    "flow.ts": workflowFile(`async run(wf) {
      const turn = async (key, tree, prompt) =>
        (await wf.agents.open({ key, runtime: "codex", cwd: tree.path })).run({ prompt });
      ${body}
    },`),
    "scripts.ts": SCRIPTS,
    ...files,
  });
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
      cwd: project.dir,
      env: project.env,
      encoding: "utf8",
    }).trim();
  git("init", "-q", "-b", "main");
  git("add", "-A");
  git("commit", "-q", "-m", "first");
  return {
    ...project,
    git,
    worktree: (key: string) => join(project.dir, ".awf/worktrees/flow/r1", key),
  };
}

test("awf diff shows each worktree or turn, even once the worktree is deleted", async () => {
  const edits = String.raw`printf 'red\033[31m\r\n\351' > odd.txt; printf '\0\1' > data.bin; mv old.txt new.txt`;
  const project = await repository(
    `await wf.parallel(["A-1", "B-2"], async (item, index) => {
      const tree = await wf.worktree("w" + index);
      await turn("coder" + index, tree, index === 0 ? ${JSON.stringify(edits)} : "seq 100000 > long.txt");
      await turn("reviewer" + index, tree, "true");
      await turn("coder" + index, tree, "echo note > note.txt");
    }, { key: (item) => item });`,
    { "old.txt": "kept\n", ".gitattributes": "*.txt diff=spy\n" },
  );
  expect(await project.awf(RUN)).toMatchObject({ code: 0 });
  await rm(project.worktree("w0"), { recursive: true });
  for (const key of ["diff.external", "diff.spy.textconv", "diff.spy.command"])
    project.git("config", key, "touch ran; false");
  project.git("config", "diff.noprefix", "true");

  const diff = (...args: string[]) => project.awf(["diff", "r1", ...args]);
  const [stat, json, idle, unknown, vague, late, offered, cut, shown] = await Promise.all([
    diff("--stat"),
    diff("coder0", "--turn", "2", "--json"),
    diff("A-1", "--turn", "2"),
    diff("nobody"),
    diff("--turn", "1"),
    diff("w0", "--turn", "4"),
    project.awf(["--complete", "diff", "r1", "B"]),
    project.shell("set -o pipefail; awf diff r1 w1 | head -n 1"),
    project.startInTerminal(["diff", "r1", "w0"]).finished,
  ]);
  expect(stat.stdout.split("\n")).toEqual([
    "# w0 (awf/flow/r1/w0)",
    " binary  data.bin",
    " +0 -0   old.txt → new.txt",
    " +1 -0   note.txt",
    " +2 -0   odd.txt",
    "4 files changed, +3 -0",
    "# w1 (awf/flow/r1/w1)",
    " +100000 -0  long.txt",
    " +1 -0       note.txt",
    "2 files changed, +100001 -0",
    "",
  ]);
  expect(jsonLines(json.stdout)).toMatchObject([
    {
      ...{ v: 1, ref: "flow/r1", worktree: "w0", turn: 2, agent: "coder0", insertions: 1 },
      files: [{ path: "note.txt", status: "added" }],
      patch: expect.stringContaining("+note\n"),
    },
  ]);
  expect(idle).toEqual({ code: 0, stdout: "", stderr: "· turn 2 (reviewer0) has no changes\n" });
  expect(unknown).toMatchObject({ code: 2, stderr: expect.stringContaining("w0, w1, A-1, B-2, ") });
  expect(vague.stderr).toContain("has several worktrees, so say whose turn 1 you mean");
  expect(late.stderr).toContain("Its turns: 1 (coder0), 2 (reviewer0), 3 (coder0).");
  expect(offered.stdout).toBe("B-2\n");
  expect(cut).toEqual({ code: 0, stdout: "diff --git a/long.txt b/long.txt\n", stderr: "" });
  expect(shown.stdout).toContain("+red\\u001b[31m\\u000d");

  const applied = await project.shell("awf diff r1 A-1 | git apply --index && git write-tree");
  const [{ to }] = jsonLines((await diff("w0", "--stat", "--json")).stdout);
  expect(applied.stdout.trim()).toBe(project.git("rev-parse", `${to}^{tree}`));
  expect(await readdir(project.dir)).not.toContain("ran");
});

test("--clean undoes a turn that was killed, and a kill in the restore loses nothing", async () => {
  const project = await repository(
    `const tree = await wf.worktree("w");
    await wf.stage("one", () => turn("coder", tree, "touch one"));
    await wf.stage("two", () => turn("coder", tree, process.env.SECOND ?? "touch good"));`,
    {
      // Kills awf once the files are restored, and before the branch is.
      "shim/git": `#!/bin/sh\n/usr/bin/git "$@" || exit\ncase "$*" in *read-tree*" -u "*) kill -9 $PPID;; esac\n`,
    },
  );
  await chmod(join(project.dir, "shim/git"), 0o755);
  const files = async () =>
    (await readdir(project.worktree("w"))).filter((name) => !/[.]|shim/.test(name)).sort();
  const commit = "git -c user.name=a -c user.email=a@example.com commit -qm bad";
  const SECOND = `touch bad; git add bad; ${commit}; touch worse; kill -9 $PPID`;
  expect((await project.awf(RUN, { env: { SECOND } })).code).toBeNull();

  const redo = [...RUN, "--continue", "--redo", "--clean"];
  const [dry, stray, diff] = await Promise.all([
    project.awf([...redo, "--dry-run"]),
    project.awf([...RUN, "--continue", "--clean"]),
    project.awf(["diff", "r1", "--stat"]),
  ]);
  expect(dry.stdout).toMatch(/then restored:\n {4}w to checkpoint \w{12}, with its branch at/);
  expect(stray).toMatchObject({ code: 2, stderr: expect.stringContaining("--clean goes with") });
  expect(diff.stderr).toContain("Work in w has not finished");
  expect(await files()).toEqual(["bad", "one", "worse"]);

  const killed = await project.awf(redo, {
    env: { PATH: `${project.dir}/shim:${project.env.PATH}` },
  });
  expect(killed.code).toBeNull();
  const ref = /is saved as (refs\/awf\/\S+)/.exec(killed.stderr)?.[1] ?? "";
  await rm(join(project.dir, "shim"), { recursive: true });
  const finished = await project.awf([...RUN, "--continue"]);

  expect(finished).toMatchObject({ code: 0, stderr: expect.stringContaining("w is back where") });
  expect(await files()).toEqual(["good", "one"]);
  expect(project.git("rev-list", "main..awf/flow/r1/w")).toBe("");
  expect(project.git("diff", "--name-only", "main", ref)).toBe("bad\none\nworse");
  expect(project.git("log", "-1", "--format=%s", `${ref}^`)).toBe("bad");

  const detached = await project.awf([
    ...RUN,
    "--continue",
    "--from-stage",
    "one",
    "--clean",
    "--detach",
  ]);
  expect(detached.stderr).toMatch(/is saved as refs\/awf\/.*\n.*w is back where/);
  expect((await project.awf(["logs", "r1", "--follow"])).stdout).toMatch(/completed\n$/);
});

test("after a landing, the diff has none of the work that it merged in, and prune removes the refs", async () => {
  const project = await repository(
    `const trees = { a: await wf.worktree("a"), b: await wf.worktree("b") };
    for (const [key, file] of [["a", "first"], ["a", "second"], ["b", "third"]]) {
      await wf.exec(["touch", file], { cwd: trees[key].path });
      await wf.land(trees[key], { onto: "night" });
    }`,
  );
  project.git("config", "user.name", "test");
  project.git("config", "user.email", "test@example.com");
  await project.awf(RUN);
  expect(project.git("diff", "--name-only", "main", "night")).toBe("first\nsecond\nthird");
  const { stdout } = await project.awf(["diff", "r1", "--stat", "--json"]);
  expect(jsonLines(stdout)).toMatchObject([
    { files: [{ path: "first" }, { path: "second" }] },
    { files: [{ path: "third" }] },
  ]);

  expect(project.git("for-each-ref", "refs/awf")).not.toBe("");
  expect(await project.json(["prune", "--older-than", "0s"])).toMatchObject({ outcome: "removed" });
  expect(project.git("for-each-ref", "refs/awf")).toBe("");
});
