import { existsSync } from "node:fs";
import { join } from "node:path";
import type { RunDescription } from "@awf/client";
import { expect, test } from "vitest";
import { browserPages, expectAccessible } from "../test-support/browser.ts";
import { harnessProject } from "../test-support/harnesses.ts";
import { scratchProject, workflowFile } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";
import { served } from "../test-support/served.ts";

const newPage = browserPages();

/** The parent's worktree has the key of the call, so the child's cannot be a folder under that. */
const WRITES = `${workflowFile(`async run(wf) {
    const own = await wf.worktree("auth");
    return [own.branch, await wf.call(fix, {}, { key: "auth" })];
  }`)}
const fix = defineWorkflow({
  meta: { name: "fix" },
  run: (wf) => wf.stage("write", async () => {
    const { cwd, branch } = await wf.worktree("work");
    const coder = await wf.agents.open({ key: "coder", runtime: "codex", cwd });
    await coder.run({ prompt: "Write the notes." });
    return branch;
  }),
});`;

test("a child's agent works in its worktree on codex, and commands take their qualified names", async () => {
  const codex = inTurns(["echo ripe > notes.txt && wfa result Written."]);
  const project = await harnessProject({ codex }, { "flow.ts": WRITES });
  const sh = async (command: string) => {
    const { code, stdout, stderr } = await project.shell(command);
    expect(code, stderr).toBe(0);
    return stdout;
  };
  await sh(`git init -q && git add -A && git -c user.name=t -c user.email=t@example.com commit -qm first
    awf run flow.ts --id r1`);

  const run: RunDescription = JSON.parse(await sh("awf runs r1 --json"));
  expect(run).toMatchObject({
    value: ["awf/flow/r1/auth", "awf/flow/r1/auth+work"],
    calls: [{ child: "auth", workflow: "fix", result: { ok: true } }],
    agents: [{ key: "auth/coder" }],
    stages: [{ stage: "auth/write" }],
  });
  const kept = [
    "worktrees/flow/r1/auth+work/notes.txt",
    "runs/flow/r1/transcripts/auth+coder.jsonl",
  ];
  expect(kept.filter((path) => !existsSync(join(project.dir, ".awf", path)))).toEqual([]);
  const [diff, logs, redone] = await Promise.all([
    sh("awf diff r1 auth/work"),
    sh("awf logs r1 --agent auth/coder"),
    sh("awf run flow.ts --id r1 --continue --from-stage auth/write --dry-run"),
  ]);
  expect(diff).toContain("+ripe");
  expect(logs).toContain("echo ripe > notes.txt");
  expect(redone).toContain("auth/coder");
});

const NESTED = `${workflowFile(`async run(wf) {
    await work(wf, "lead");
    await wf.parallel(["auth", "docs", "search"], (key) => wf.call(fix, { part: key }, { key }), { key: (key) => key, settle: true });
  }`)}
const work = async (wf, key) => (await wf.agents.open({ key, runtime: "codex" })).run({ prompt: "Go." });
const tests = defineWorkflow({ meta: { name: "tests" }, run: async (wf) => void (await work(wf, "runner")) });
const fix = defineWorkflow({
  meta: { name: "fix" },
  args: z.object({ part: z.string() }),
  async run(wf, { part }) {
    await wf.stage("write", async () => void (await work(wf, "coder")));
    await wf.stage("check", () => wf.call(tests, {}, { key: "tests" }));
    if (part === "search") throw new Error("no index");
  },
});`;

const SCRIPTS = `import { answer } from "@awf/testing";
export default { agents: { "*": answer((turn) => "By " + turn.agent) } };`;

test("the run's page has each child's agents and stages under its key, and opens their turns", async () => {
  const project = await scratchProject({ "flow.ts": NESTED, "scripts.ts": SCRIPTS });
  const [{ link, url }, page, ran] = await Promise.all([
    served(project),
    newPage(),
    project.awf(["run", "flow.ts", "--id", "r1", "--rehearse", "scripts.ts"]),
  ]);
  expect(ran.code, ran.stderr).toBe(0);
  await page.goto(link);
  await page.goto(`${url}/#/runs/flow/r1`);

  const keys = ["auth", "docs", "search"];
  const timeline = page.getByRole("region", { name: "Timeline" });
  const lanes = () => timeline.locator(".lane b").allInnerTexts();
  await expect
    .poll(lanes)
    .toEqual(["lead", ...keys.flatMap((key) => [key, "coder", "tests", "runner"])]);
  const stages = await timeline.locator(".stage title").allTextContents();
  expect(stages.map((title) => title.split(",")[0])).toEqual(
    keys.flatMap((key) => [`Stage ${key}/write`, `Stage ${key}/check`]),
  );
  expect(await timeline.locator(".lane.failed b").allInnerTexts()).toEqual(["search"]);
  await timeline.getByRole("button", { name: "Child workflow auth" }).click();
  await expect.poll(async () => (await lanes()).slice(0, 3)).toEqual(["lead", "auth", "docs"]);
  await expectAccessible(page);

  const group = page.getByRole("rowgroup", { name: "docs/tests", exact: true });
  await group.getByRole("button", { name: "runner" }).click();
  await group.getByRole("link", { name: "Turn 1" }).click();
  await page
    .getByRole("dialog", { name: "docs/tests/runner, turn 1" })
    .getByRole("region", { name: "What it handed back" })
    .getByText("By docs/tests/runner")
    .waitFor();
});
