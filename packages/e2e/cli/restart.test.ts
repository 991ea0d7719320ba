import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { AWF_BIN, jsonLines } from "../test-support/index.ts";
import { REHEARSE, rehearsedProject } from "../test-support/rehearsed-view.ts";
import { served } from "../test-support/served.ts";
import { startInTmux } from "../test-support/tmux.ts";

test("a failed item is retried while another item's turn goes on uncut", async () => {
  const project = await rehearsedProject(
    `const items = await wf.parallel(["a", "b"], async (key) => {
      const value = await work(key);
      if (value === "stuck") throw new Error("no key");
      return value;
    }, { settle: true });
    return items.map(({ value }) => value);`,
    `if (turn.agent === "b") return until("go").then(() => "slow");
    return turn.prompt.includes("staging") ? "mended" : "stuck";`,
  );
  const run = project.start(["run", ...REHEARSE, "--json"]);
  await run.printed("no key");
  const { call } = await served(project);
  const items = async () => (await call("/api/run?run=r1")).items;
  expect(await items()).toMatchObject([{ next: [{ action: "retry" }] }, { status: "running" }]);
  expect(await call("/api/retry", { body: { run: "r1" } })).toMatchObject({
    ...{ http: 200, outcome: "requested" },
    ...{ items: ["a"], restarts: false },
  });
  await run.printed("the retried items start again");
  await expect.poll(items).toMatchObject([{ status: "failed" }, { status: "running" }]);

  expect(await project.awf(["retry", "r1", "--message", "Use the staging key."])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("flow/r1 is running, and will retry a\n  That starts now"),
  });
  await expect.poll(items).toMatchObject([{ status: "done" }, { status: "running" }]);
  await project.write({ go: "" });
  const { code, stdout } = await run.finished;
  expect(code).toBe(0);
  expect(jsonLines(stdout)).toMatchObject([{ attempt: 1, value: ["mended", "slow"] }]);
});

test("an overruled stage goes on in the same terminal, in a new attempt, even with --park", async () => {
  const project = await rehearsedProject(
    `const { cwd } = await wf.worktree("work");
    const dev = await wf.agents.open({ key: "dev", runtime: "codex", cwd });
    const lead = await wf.participants.connect({ key: "lead" });
    await wf.messages.allow({ from: dev, to: lead, purpose: "Scope.", assume: true });
    const built = await wf.stage("build", async () => (await dev.run({ prompt: "Tidy." })).outcome.value);
    return [built, await wf.agents.human("Sure?")];`,
    `const sent = await turn.send("lead", "Keep the old API?", { awaitReply: true, assume: "Keep it" });
    if (sent.kind === "replied") return sent.text;
    (await import("node:fs")).writeFileSync("guessing", "");
    return until("never");`,
  );
  const git = (...words) => execFileSync("git", words, { cwd: project.dir, env: project.env });
  git("init", "-q");
  git(
    "-c",
    "user.name=A",
    "-c",
    "user.email=a@example.com",
    "commit",
    "--allow-empty",
    "-m",
    "First",
  );
  const view = startInTmux([process.execPath, AWF_BIN, "run", ...REHEARSE, "--park"], project);
  await expect.poll(() => project.read("guessing")).toBe("");
  await project.awf(["reply", "r1", "dev", "Remove it"]);
  await expect.poll(view.screen).toMatch(/restarted \(attempt 2\).*Sure\?/s);
  view.enter("Yes");
  await expect.poll(view.screen).toMatch(/^result \["Remove it","Yes"\]\nexited 0/m);
  expect(view.screen()).not.toMatch(/parked/);
  expect(view.screen().match(/started \(attempt 1\)/g)).toHaveLength(1);
});
