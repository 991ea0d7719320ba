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

const inStep = (wf, work) => wf.step("push", work);
const turn = async (wf, options, spec = {}) => {
  const dev = await wf.agents.open({ key: "dev", runtime: "codex", onLimit: "wait", ...spec });
  return (await dev.run({ prompt: "Go.", ...options })).outcome.kind;
};
const PLACES = {
  "a check function": [(wf, work) => turn(wf, { check: () => work() })],
  "a step in a child": [
    (wf, work) =>
      wf.call(defineWorkflow({ meta: { name: "child" }, run: (it) => inStep(it, work) }), {}),
  ],
  "a step in a tool": [
    (wf, work) => {
      const push = { description: "Pushes.", handler: () => inStep(wf, work) };
      return turn(wf, {}, { tools: { push } });
    },
    answer(async ({ tool }) => JSON.stringify(await tool("push", {}))),
  ],
};

test.each(Object.keys(PLACES))("%s runs only with realSteps, and then once", async (place) => {
  const [run, dev = answer("Done.")] = PLACES[place];
  let runs = 0;
  const work = () => ({ ok: ++runs > 0 });
  const flow = defineWorkflow({ meta: { name: "flow" }, run: (wf) => run(wf, work) });
  const options = { agents: { dev }, cwd: repository().cwd };

  expect((await drillWorkflow(flow, options)).faults).toMatchObject([{ kind: "not-covered" }]);
  expect(runs).toBe(0);
  const real = await drillWorkflow(flow, { ...options, realSteps: true });
  expect(real).toMatchObject({ faults: [], notes: [] });
  expect(runs).toBe(1);
});
