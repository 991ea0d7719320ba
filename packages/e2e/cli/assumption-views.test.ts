import { expect, test } from "vitest";
import { ASSUME, assumingProject, REHEARSE_ASSUMING } from "../test-support/assuming-run.ts";
import { AWF_BIN } from "../test-support/index.ts";
import { connectMcp } from "../test-support/mcp.ts";
import { startInTmux } from "../test-support/tmux.ts";

const ONE_LINE = { files: 1, insertions: 1, deletions: 0 };

test("the terminal view shows what rests on an assumption, and confirms or overrules it", async () => {
  const project = await assumingProject();
  const terminal = startInTmux([process.execPath, AWF_BIN, ...REHEARSE_ASSUMING], project);
  const screen = () => terminal.visibleRows().join("\n");
  const resting =
    /It has gone on, and assumes:\s+By the <b>kilo<\/b>\s+Resting on that: 1 file \+1 -0/;
  await expect.poll(screen).toMatch(resting);
  await expect.poll(screen).toContain("2 items: 2 waiting");
  expect(screen()).toContain("/confirm agrees · any other answer overrules");
  const [first, second] = screen().includes("reply to figs")
    ? ["figs", "pears"]
    : ["pears", "figs"];

  terminal.enter("/confirm");
  await expect.poll(screen).toContain(`reply to ${second}`);
  await expect.poll(screen).toMatch(resting);
  terminal.enter("By the box");
  await expect.poll(terminal.screen).toContain("old work: refs/awf/");
  await expect
    .poll(async () => JSON.parse((await project.awf(["runs", "r1", "--json"])).stdout).value)
    .toEqual(first === "figs" ? ["kilo", "box"] : ["box", "kilo"]);
});

test("the report, awf runs, awf diff and awf mcp show open and settled assumptions", async () => {
  const project = await assumingProject();
  await project.awf([...REHEARSE_ASSUMING, "--park"]);
  const { call } = await connectMcp(project);
  const { needsYou } = await call("report");
  const [figs, pears] = ["figs", "pears"].map((key) => needsYou.find(({ from }) => from === key));
  expect(figs).toMatchObject({
    assume: ASSUME,
    assumption: { status: "open", item: "figs", diff: ONE_LINE },
    next: [{ action: "confirm" }, { action: "overrule" }, { action: "diff" }],
  });
  const open = (await project.awf(["report"])).stdout;
  expect(open).toContain(`assuming: ${ASSUME}\n  resting on it: 1 file +1 -0`);
  expect(open).toContain(`overrule: awf reply flow/r1 figs --to ${figs.id} '…'`);

  const reply = ({ from, id }, answer) =>
    call("reply", { run: "r1", agent: from, to: id, ...answer });
  const { savedAt } = await reply(pears, { text: "By the box" });
  expect(await reply(figs, { confirm: true })).toMatchObject({ assumption: "confirmed" });
  await expect.poll(async () => (await call("runs", { run: "r1" })).value).toEqual(["kilo", "box"]);

  const { assumptions } = await call("runs", { run: "r1" });
  expect(assumptions.find(({ id }) => id === pears.id)).toMatchObject({
    ...{ status: "overruled", answer: "By the box", by: "desk", savedAt, diff: ONE_LINE },
    next: [{ action: "diff" }],
  });
  const undone = await project.awf(["diff", "r1", "--assumption", pears.id]);
  expect(undone.stdout).toContain("+kilo");
  const unknown = await project.awf(["diff", "r1", "--assumption", "9.9"]);
  expect(unknown.stderr).toMatch(/an assumption "9.9". Its assumptions: 1\.\d, 1\.\d/);
  for (const command of [["report"], ["runs", "r1"]]) {
    const { stdout } = await project.awf(command);
    expect(stdout).toMatch(/figs's assumption .*, confirmed/);
    expect(stdout).toContain(`old work: ${savedAt}`);
  }
});
