import { say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { harnessProject } from "../test-support/harnesses.ts";
import { AWF_BIN, workflowFile } from "../test-support/index.ts";
import { pauseBefore } from "../test-support/moves.ts";
import { REHEARSE, rehearsedProject, rehearsedView } from "../test-support/rehearsed-view.ts";
import { startInTmux } from "../test-support/tmux.ts";

const HEADINGS = /^─ flow\/r1 /gm;

test("30 agents fit 60 columns, Tab reaches each, and the summary lists them all", async () => {
  const view = await rehearsedView(
    `const keys = Array.from({ length: 30 }, (_, n) => "reviewer-" + n);
    await wf.stage("review", () => wf.parallel(keys, (key) => work(key, "日本語の文章".repeat(9)), { concurrency: 30 }));
    return "over";`,
    `if (!turn.agent.endsWith("1")) await until("go"); return "ok";`,
    { columns: 60, rows: 24 },
  );
  await view.shows("17 more: 14 working, 3 done");
  const rows = view.visibleRows();
  const live = rows.slice(rows.findIndex((row) => row.startsWith("─ flow/r1")));
  expect(live[1]).toMatch(/▶ review \d/);
  expect(live.filter((row) => /▶ reviewer-\d+ +working +\d+s +日本語.*…$/.test(row))).toHaveLength(
    13,
  );
  expect(view.screen().match(HEADINGS)).toHaveLength(1);

  view.press("BTab");
  await view.shows(/› ▶ reviewer-29 .*tell reviewer-29 ›/s);
  await view.project.write({ go: "" });
  await view.result();
  expect(view.screen().match(/✓ reviewer-\d+ +done/g)).toHaveLength(30);
});

test("a resize leaves one whole view, with the history and the typed line kept", async () => {
  const view = await rehearsedView(
    `for (let n = 0; n < 50; n++) wf.log("line " + n);
    return wf.parallel(["a", "b", "c"], (key) => work(key, "長い行 ".repeat(30)));`,
    `return turn.agent === "a" ? turn.ask("Which?") : until("go").then(() => "ok");`,
    { columns: 120, rows: 30 },
  );
  await view.shows("answer a ›");
  view.type("kept");
  await view.shows("› kept");
  for (const [columns, rows] of [
    [60, 30],
    [100, 14],
    [71, 30],
    [120, 40],
  ]) {
    view.resize(columns, rows);
    const heading = () => view.visibleRows().find((row) => row.startsWith("─ flow/r1"));
    await expect.poll(() => heading()?.length).toBe(columns - 1);
    await view.shows(/› kept\s+enter answer/);
    expect(view.screen().match(HEADINGS), view.screen()).toHaveLength(1);
    expect(view.screen().match(/· line \d+/g)).toHaveLength(50);
  }
  await view.project.write({ go: "" });
  view.press("Enter");
  expect(await view.result()).toEqual(["kept", "ok", "ok"]);
});

test("a view that a resize pushes to the top of the screen is not copied to the scrollback", async () => {
  const view = await rehearsedView(
    `return wf.parallel(["a", "b", "c"], (key) => work(key, "long ".repeat(40)));`,
    `return turn.agent === "a" ? turn.ask("Which? ".repeat(30)) : until("never");`,
    { columns: 120, rows: 30 },
  );
  await view.shows("enter answer");
  view.resize(60, 30);
  await expect.poll(() => view.visibleRows()[1]).toMatch(/^─ flow\/r1 ─+ \w+$/);
  view.enter("/help");
  await view.shows(/\/afk \[on\|off\].*enter answer/s);
  expect(view.screen().match(/enter answer/g)).toHaveLength(1);
});

test("the workflow's own output, and a question taller than the screen, go above the view", async () => {
  const view = await rehearsedView(
    `void until("go").then(() => {
      console.log("from log");
      console.error("from error");
      process.stdout.write("in ");
      process.stdout.write(Buffer.from("parts"));
    });
    return work("a");`,
    `return turn.ask(Array.from({ length: 40 }, (_, n) => "row " + n).join("\\n"), { options: ["yes"] });`,
    { rows: 20 },
  );
  await view.shows(/row 0\s.*all of it is above.*1\. yes\s+answer a ›/s);
  await view.project.write({ go: "" });
  await view.shows(/^from log *\nfrom error *\nin parts\s+─ flow\/r1.*enter answer/ms);
  expect(view.screen().match(HEADINGS)).toHaveLength(1);
});

test("a typed line steers the real codex, whose escape sequences show as text", async () => {
  const pause = pauseBefore("true");
  const project = await harnessProject(
    {
      codex: async (request) => {
        const heard = JSON.stringify(request.conversation);
        if (heard.includes("wfa result steered")) return say("Done.");
        if (heard.includes("skip the docs")) return shell("wfa result steered");
        // With no result it is nudged, and that turn is the one to steer.
        if (!heard.includes("my plan")) return say("my plan \x1b]2;taken\x07");
        return shell(await pause.move(request));
      },
    },
    {
      "flow.ts": workflowFile(`async run(wf) {
        const agent = await wf.agents.open({ key: "coder", runtime: "codex" });
        return (await agent.run({ prompt: "Go." })).outcome.value;
      }`),
    },
  );
  const terminal = startInTmux([process.execPath, AWF_BIN, "run", "flow.ts"], project);
  await pause.reached;
  await expect.poll(terminal.screen).toMatch(/tell coder ›\s+enter steers this turn/);
  await expect.poll(terminal.screen).toContain(String.raw`my plan \u001b]2;taken\u0007`);
  terminal.enter("skip the docs");
  await expect.poll(terminal.screen).toMatch(/tells coder:\s+skip the docs/);
  pause.resume();
  await expect.poll(terminal.screen).toMatch(/tokens.*^steered *\nexited 0/ms);
});

test("escape sequences show as text in a question, an option, an agent's row and a log", async () => {
  const text = JSON.stringify("\x1b]2;taken\x07\x1b[2J\x9b31m");
  const view = await rehearsedView(
    `wf.log("log " + ${text}); return wf.parallel(["a", "b"], (key) => work(key, "row " + ${text}));`,
    `if (turn.agent === "b") await until("never");
    return turn.ask("ask " + ${text}, { options: ["option " + ${text}] });`,
  );
  await view.shows("enter answer");
  for (const place of ["log", "row", "ask", "option"])
    expect(view.screen()).toContain(String.raw`${place} \u001b]2;taken\u0007\u001b[2J\u009b31m`);
  expect(view.describe("#{pane_title}")).not.toBe("taken");
});

test("the view's code is loaded in a terminal, and nowhere else", async () => {
  // Ink lays out with WebAssembly, which nothing else in a run compiles.
  const project = await rehearsedProject(`return globalThis.compiled ?? false;`, "");
  await project.write({
    "spy.cjs": `const { instantiate } = WebAssembly;
      WebAssembly.instantiate = (...args) => ((globalThis.compiled = true), instantiate(...args));`,
  });
  const env = { NODE_OPTIONS: "--require ./spy.cjs", CI: "true", DEV: "true" };
  const outputs = await Promise.all([
    project.awf(["run", ...REHEARSE.slice(0, 3)], { env }),
    project.startInTerminal(["exec", ...REHEARSE.slice(0, 3)], { env }).finished,
    project.startInTerminal(["run", ...REHEARSE.slice(0, 3)], { env }).finished,
  ]);
  const loaded = outputs.map(({ stdout }) => /result (\w+)/.exec(stdout)?.[1]);
  expect(loaded).toEqual(["false", "false", "true"]);
});
