import { expect, test } from "vitest";
import { tracedFlow, tracedProject, wording } from "../test-support/changing-runs.ts";
import { AWF_BIN } from "../test-support/index.ts";
import { startInTmux } from "../test-support/tmux.ts";
import { ASK, CONTINUE, printedCommand } from "../test-support/waiting-runs.ts";

/** Of its three items, `b` fails until there is a file `fixed`. */
const tickets = (afterwards = "") =>
  tracedFlow(`const results = await wf.parallel(["a", "b", "c"], async (key) => {
      const said = await ask(key, prompts.first);
      if (key === "b" && !existsSync("fixed")) throw new Error("no\\x1b[2J tests\\n  retry: rm");
      await wf.step("push", () => did("push " + key));
      return said;
    }, { settle: true, key: (key) => key });
    ${afterwards}
    return results.map(({ value }) => value ?? null);`);
const REPORTS = tickets('await wf.step("report", () => did("report"));');

/** It stops after its one push, until there is a file `fixed`. */
const STOPS = tracedFlow(`await wf.stage("ship", async () => {
    await ask("a", prompts.first);
    wf.log("pushing");
    await wf.step("push", () => did("push"));
    if (!existsSync("fixed")) wf.stop("not yet");
  });`);

test("a run that completes with a failed item says so, and the printed command redoes only that", async () => {
  const project = await tracedProject(tickets());
  const first = await project.awf(ASK);
  expect(first).toMatchObject({ code: 0, stderr: expect.stringContaining("1 of 3 items failed") });
  expect((await project.json(["runs", "r1"])).items).toMatchObject([
    { key: "a", status: "done", usage: {} },
    { key: "b", status: "failed", error: expect.stringContaining("tests") },
    { key: "c", status: "done" },
  ]);
  const [runs, logs, offered] = await Promise.all([
    project.awf(["runs", "r1"]),
    project.awf(["logs", "r1"]),
    project.awf(["--complete", "retry", "r1", "--item", "a", "--item", ""]),
  ]);
  for (const text of [first.stderr, runs.stdout, logs.stdout]) {
    expect(text).toContain("no\\u001b[2J tests");
    expect(text.match(/^ {2}retry: .*/gm)).toEqual(["  retry: awf retry flow/r1"]);
  }
  expect(offered.stdout).toBe("a\nb\nc\n");

  await project.write({ fixed: "" });
  const command = printedCommand(first.stderr, "retry");
  expect(command).toBe("awf retry flow/r1");
  const retried = await project.shell(`${command} --message 'Use pnpm.'`, { cwd: project.home });
  expect(retried).toMatchObject({ code: 0, stderr: expect.not.stringContaining("failed") });
  expect(JSON.parse(retried.stdout).map((said: string) => said.includes("pnpm"))).toEqual([
    false,
    true,
    false,
  ]);
  expect((await project.did()).sort()).toEqual(["push a", "push b", "push c"]);
  expect(await project.json(["retry", "r1"])).toMatchObject({ exit: 2, code: "ended" });
});

test("retry changes nothing until it may repeat the finished steps outside the failed item", async () => {
  const project = await tracedProject(REPORTS);
  expect(await project.json(ASK)).toMatchObject({ exit: 0, failedItems: ["b"] });
  await project.write({ fixed: "" });
  const before = await project.record();

  const refusals = [
    [[], "unconfirmed", 'would repeat: step "report"'],
    [["--item", "b", "--item", "z"], "usage", "Its items: a, b, c"],
    [["--message", " \n"], "usage", "--message is blank"],
  ] as const;
  for (const [flags, code, error] of refusals) {
    expect(await project.json(["retry", "r1", ...flags])).toMatchObject({
      exit: 2,
      code,
      error: expect.stringContaining(error),
    });
  }
  expect(await project.json(["retry", "r1", "--dry-run"])).toMatchObject({
    exit: 0,
    items: ["b"],
    toConfirm: [{ description: 'step "report"' }],
  });
  expect(await project.record()).toBe(before);

  expect(await project.json(["retry", "r1", "--yes"])).toMatchObject({ exit: 0, attempt: 2 });
  expect((await project.did()).slice(2)).toEqual(["report", "push b", "report"]);
});

test("a retry under a reworded prompt is held, and the upgrade finishes it with its message", async () => {
  const project = await tracedProject(REPORTS);
  await project.awf(ASK);
  await project.write({ fixed: "", ...wording("Write the notes.") });

  const retry = [process.execPath, AWF_BIN, "retry", "r1", "--message", "Use pnpm."];
  const terminal = startInTmux(retry, project);
  await expect.poll(terminal.screen).toMatch(/step "report"\nRepeat these finished steps\?/);
  terminal.enter("y");
  await expect.poll(terminal.screen).toMatch(/is held \(changed\)[\s\S]*exited 0/);

  await project.shell(printedCommand(terminal.screen(), "next"));
  expect((await project.reaches("completed")).value).toEqual([
    expect.stringContaining("Wirte"),
    expect.stringMatching(/Write[\s\S]*pnpm/),
    expect.stringContaining("Wirte"),
  ]);
  expect((await project.did()).slice(2)).toEqual(["report", "push b", "report"]);
});

test("--dry-run lists what --continue would repeat, and --continue lists it again", async () => {
  const project = await tracedProject(STOPS);
  await project.awf(ASK);
  await project.write(wording("Write the notes."));
  const before = await project.record();

  const [changed, redone, alone, unsent] = await Promise.all([
    project.awf([...CONTINUE, "--dry-run"]),
    project.json([...CONTINUE, "--redo", "--dry-run"]),
    project.json([...ASK, "--dry-run"]),
    project.json(["retry", "r1", "--message", "Hurry."]),
  ]);
  expect(changed.stdout).toMatch(/turn #1 of a.*\(finished\)\n.*"push".*\n.*1 for bookkeeping/);
  expect(redone.steps).toContainEqual(expect.objectContaining({ kind: "step", finished: true }));
  expect(alone).toMatchObject({ exit: 2, error: "--dry-run goes with --continue." });
  expect(unsent).toMatchObject({ exit: 2, error: expect.stringContaining("no item has failed") });
  expect(await project.record()).toBe(before);

  await project.write({ fixed: "" });
  const continued = await project.awf(["retry", "r1"]);
  expect(continued.stderr).toMatch(/repeats: step "push"[\s\S]*▶ a works/);
  expect(await project.did()).toEqual(["push", "push"]);
});

test("in a terminal, --continue asks whether to keep what changed code would repeat", async () => {
  const project = await tracedProject(STOPS);
  await project.awf(ASK);
  const answering = async (prompt: string, key: string, exit: number) => {
    await project.write(wording(prompt));
    const terminal = startInTmux([process.execPath, AWF_BIN, ...CONTINUE], project);
    const asked = /would repeat: step "push".*\n(· comparing .*\n)?Keep these/;
    await expect.poll(terminal.screen).toMatch(asked);
    terminal.press(...key.split(" "));
    await expect.poll(terminal.screen).toContain(`exited ${exit}`);
    return project.did();
  };
  expect(await answering("One.", "C-d", 2)).toEqual(["push"]);
  expect(await answering("One.", "Enter", 3)).toEqual(["push"]);
  expect(await answering("Two.", "n Enter", 3)).toEqual(["push", "push"]);
});

test("what the operator agrees to repeat does not hold the run later, behind a concurrency limit", async () => {
  const project = await tracedProject(
    tracedFlow(
      `await wf.parallel(["a", "b"], async (key) => {
        await ask(key, prompts.first);
        await wf.step("push", () => did("push " + key));
        if (key === "a") await wf.race("go", { go: wf.signal("go") });
      }, { concurrency: 1 });
      if (!existsSync("fixed")) wf.stop("not yet");`,
      "events: { go: z.object({}) },",
    ),
  );
  await project.awf(ASK);
  await project.awf(["emit", "r1", "go"]);
  await project.reaches("stopped");
  await project.write({ fixed: "", ...wording("Write the notes.") });

  const terminal = startInTmux([process.execPath, AWF_BIN, ...CONTINUE], project);
  await expect.poll(terminal.screen).toContain("Keep these");
  terminal.enter("n");
  await expect.poll(terminal.screen).toMatch(/parked[\s\S]*exited 0/);
  expect(await project.json(["emit", "r1", "go"])).not.toHaveProperty("held");
  await project.reaches("completed");
  expect(await project.did()).toEqual(["push a", "push b", "push a", "push b"]);
});

test("with 100 items, the live view counts them, and shows the failed one and the prompt", async () => {
  const project = await tracedProject(
    tracedFlow(`await wf.parallel(Array.from({ length: 100 }, (_, n) => "T-" + n), async (key) => {
      if (key === "T-42") throw new Error("no such ticket");
      if (key >= "T-90") await new Promise(() => {});
    }, { settle: true, concurrency: 100 });`),
  );
  const terminal = startInTmux([process.execPath, AWF_BIN, ...ASK], project, { rows: 24 });
  await expect
    .poll(() => terminal.visibleRows().join("\n"))
    .toMatch(
      /100 items: 1 failed, 10 running, 89 done\n[\s\S]*✗ T-42 +failed +no such ticket[\s\S]*›/,
    );
});
