import { execFileSync } from "node:child_process";
import {
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineWorkflow } from "@awf/workflow";
import { expect, onTestFinished, test } from "vitest";
import { answer, drillWorkflow } from "../index.ts";

function repository() {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "awf-drill-")));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const git = (...args) => execFileSync("git", args, { cwd, encoding: "utf8" });
  git("init", "--quiet");
  git("config", "user.name", "Test");
  git("config", "user.email", "test@example.com");
  git("commit", "--quiet", "--allow-empty", "--message", "Start");
  return { cwd, git };
}

const ship = defineWorkflow({
  meta: { name: "ship" },
  async run(wf) {
    const note = (word) => `echo ${word} >> ${join(wf.cwd, "ran")}`;
    const tree = await wf.worktree("work", { setup: note("setup") });
    const dev = await wf.agents.open({ key: "dev", runtime: "codex", cwd: tree.cwd });
    const { outcome } = await dev.run({ prompt: `Work on ${tree.branch}.`, check: note("check") });
    if (!outcome.answered) return wf.stop(outcome.reason);
    const { stdout } = await wf.exec(`${note("exec")}; echo $$`);
    const landing = await wf.land(tree, { onto: "night", message: "Work" });
    const pid = await wf.step("step", () =>
      execFileSync("sh", ["-c", `${note("step")}; echo $$`]).toString(),
    );
    return { stdout, landing, pid, check: outcome.check, cwd: tree.cwd };
  },
});
const agents = { dev: answer(({ cwd }) => writeFileSync(join(cwd, "a.txt"), "a") ?? "Done.") };

test("with realSteps, each thing is done once, and the other passes reuse its value", async () => {
  const { cwd, git } = repository();
  const report = await drillWorkflow(ship, { agents, cwd, realSteps: true });

  expect(report).toMatchObject({ faults: [], firstPass: "completed", notes: [{ kind: "limit" }] });
  expect(readFileSync(join(cwd, "ran"), "utf8")).toBe("setup\ncheck\nexec\nstep\n");
  expect(git("log", "--format=%s", "night")).toBe("Work\nStart\n");
});

test("without it, each needs a script, and the user's folder is left alone", async () => {
  const { cwd, git } = repository();
  const scripts = {};
  for (const [option, entry] of Object.entries({
    check: { ok: true },
    exec: {},
    land: { landed: true },
    steps: "1",
  })) {
    const { faults } = await drillWorkflow(ship, { agents, cwd, ...scripts });
    expect(faults).toMatchObject([
      { kind: "not-covered", advice: expect.stringContaining(`${option}: {`) },
    ]);
    scripts[option] = { "*": entry };
  }

  expect((await drillWorkflow(ship, { agents, cwd, ...scripts })).outcome).toBe("passed");
  expect(readdirSync(cwd)).toEqual([".git"]);
  expect(git("branch", "--list").trim().split("\n")).toHaveLength(1);
});
