import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { browserPages, expectAccessible, pressToSend } from "../test-support/browser.ts";
import { tracedFlow, tracedProject, wording } from "../test-support/changing-runs.ts";
import { workflowFile } from "../test-support/index.ts";
import { served } from "../test-support/served.ts";
import { ASK, watchedProject } from "../test-support/waiting-runs.ts";

const newPage = browserPages();
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

test("a failed run says where and why, and goes on by its command, Retry and Upgrade, until it is pruned", async () => {
  const flow = tracedFlow(
    `wf.log("picking", { rows: 2 });
    await wf.parallel(["a", "b"], async (key) => {
      await ask(key, prompts.first);
      if (key === "b" && !existsSync("fixed")) throw new Error("no tests");
    }, { settle: true, key: (key) => key });
    await wf.step("report", () => did("report"));
    if (!existsSync("shipped")) throw new Error("the van has left");
    return "sent";`,
    "args: z.object({ shop: z.string() }),",
  );
  const project = await tracedProject(flow);
  const [{ link, url }, page, ran] = await Promise.all([
    served(project),
    newPage(PHONE),
    project.awf([...ASK, "--", "--shop", "north"]),
  ]);
  await page.goto(link);
  await page.goto(`${url}/#/runs/flow/r1`);
  const region = (name: string) => page.getByRole("region", { name, exact: true });

  const trouble = region("What went wrong");
  await trouble.getByText("the van has left", { exact: true }).waitFor();
  const [, line, source] = /^ {2}at flow\.ts:(\d+)\n {4}(.*)$/m.exec(ran.stderr) ?? [];
  expect(await trouble.locator(".thrown-at code").allInnerTexts()).toEqual([
    `at ${project.dir}/flow.ts:${line}`,
    source,
  ]);
  expect(await region("Workflow").innerText()).toMatch(/flow\.ts.*"shop": "north"/s);
  expect(await region("Log").innerText()).toContain('picking {"rows":2}');
  expect(await page.locator(".run-heading").getByText("rehearsal").isVisible()).toBe(true);
  expect(await page.getByRole("button", { name: /Cancel|Upgrade/ }).count()).toBe(0);
  await region("Items").getByText("no tests").waitFor();
  await expectAccessible(page);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);

  const agents = page.getByRole("table", { name: "Agents" });
  await agents.getByRole("button", { name: "b", exact: true }).tap();
  await agents.getByRole("link", { name: "Turn 1" }).tap();
  const panel = page.getByRole("dialog", { name: "b, turn 1" });
  await panel
    .getByRole("region", { name: "What it handed back" })
    .getByText("Wirte the notes.")
    .waitFor();
  expect(await panel.getByText("rehearsal").isVisible()).toBe(true);
  await page.goBack();
  await panel.waitFor({ state: "detached" });
  await page.getByRole("button", { name: "b's turn" }).tap();
  await panel.waitFor();
  await page.keyboard.press("Escape");
  await expect.poll(() => page.url()).toBe(`${url}/#/runs/flow/r1`);

  await project.write({ shipped: "" });
  const goOn = await trouble.locator(".to-copy code", { hasText: "--continue" }).innerText();
  expect(await project.shell(`cd / && ${goOn}`)).toMatchObject({ code: 0 });
  await trouble.getByText("1 of 2 items failed").waitFor();
  await page.goto(`${url}/#/runs`);
  await page.getByRole("link", { name: /item failed/ }).tap();

  await project.write({ fixed: "", ...wording("Write the notes.") });
  await pressToSend(region("Items").getByRole("button", { name: "Retry b" }), "tap");
  await page.getByRole("alert").getByText('step "report"').waitFor();
  expect(await project.did()).toEqual(["report"]);
  await pressToSend(page.getByRole("button", { name: "Repeat it, and retry" }), "tap");
  await region("flow/r1 is held").getByText('+ "Write the notes."').waitFor();
  await page.getByRole("button", { name: "Cancel run" }).waitFor();
  await expectAccessible(page);
  await pressToSend(page.getByRole("button", { name: "Upgrade", exact: true }), "tap");
  await region("Result").getByText("sent").waitFor();
  expect(await project.did()).toEqual(["report", "report"]);
  expect(await page.getByRole("button", { name: "Retry" }).count()).toBe(0);

  await expect
    .poll(async () => (await project.awf(["prune", "--older-than", "0s"])).stdout)
    .toContain("flow/r1");
  await page.getByText("This run is not in the record").waitFor();
  expect(await region("Items").count()).toBe(0);
});

test("a stopped, a killed and a logged-out run each show why, and commands that finish them", async () => {
  const project = await tracedProject({
    ...tracedFlow(
      `if (wf.runId.endsWith("out")) await ask("a", "Go.");
      else if (!existsSync("ready")) {
        if (wf.runId.endsWith("stopped")) wf.stop("The <b>shop</b> is shut.");
        process.kill(process.pid, "SIGKILL");
      }`,
    ),
    "scripts.ts": `import { existsSync } from "node:fs";
      import { answer, noAnswer } from "@awf/testing";
      export default { agents: { a: answer(() =>
        existsSync("ready") ? "in" : noAnswer.failed("401", { login: "log-in --now" })) } };`,
  });
  const run = (id: string, ...flags: string[]) =>
    project.awf(["run", "flow.ts", "--rehearse", "scripts.ts", "--id", id, ...flags]);
  await run("stopped");
  await Promise.all([run("killed"), run("out", "--detach")]);
  const [{ link, url }, page] = await Promise.all([served(project), newPage()]);
  await page.goto(link);
  const commands = (card: Locator) => card.locator(".to-copy:has(button) code").allInnerTexts();
  const held = page.getByRole("region", { name: "flow/out is held" });
  const loginThenRetry = ["log-in --now", expect.stringMatching(/^awf retry flow\/out /)];
  await held.waitFor();
  expect(await commands(held)).toEqual(loginThenRetry);
  await held.getByRole("link").click();
  await held.getByRole("button", { name: "Retry", exact: true }).waitFor();
  expect(await commands(held)).toEqual(loginThenRetry);

  await project.write({ ready: "" });
  const card = page.getByRole("region", { name: "What went wrong" });
  for (const [id, title, why, command] of [
    ["stopped", "Stopped", "The <b>shop</b> is shut.", "--id stopped --continue"],
    ["killed", "Interrupted", "process", "--id killed --continue"],
  ]) {
    await page.goto(`${url}/#/runs/flow/${id}`);
    await card.getByRole("heading", { name: title }).waitFor();
    expect(await card.innerText()).toContain(why);
    expect(await card.getByRole("button", { name: "Retry", exact: true }).count()).toBe(1);
    const offered = await commands(card);
    expect(offered).toEqual([expect.stringContaining(command)]);
    expect(await project.shell(`cd / && ${offered[0]}`)).toMatchObject({ code: 0 });
    await page.locator(".run-heading").getByText("completed").waitFor();
  }
});

const TALKS = workflowFile(`events: {
    ci: z.object({
      ok: z.boolean(),
      build: z.number().refine((build) => build > 0, "builds count from 1"),
      note: z.string().optional(),
    }),
  },
  async run(wf) {
    const a = await wf.agents.open({ key: "a", runtime: "codex" });
    for (const key of ["owner", "director"]) {
      const person = await wf.participants.connect({ key });
      await wf.messages.allow({ between: [a, person], purpose: "Talk." });
    }
    void a.run({ prompt: "Go." });
    const { ci } = await wf.race("build", { ci: wf.signal("ci") });
    wf.log("built", ci.data);
    await wf.sleep("rest", "1d");
  }`);
const ASKS = `import { answer } from "@awf/testing";
  export default { agents: { a: answer(async (turn) =>
    (await turn.send("owner", "Ship?", { awaitReply: true })).text) } };`;

test("the composer keeps a draft's recipient, sends it once, shows an event's fields, and outlasts the server", async () => {
  const project = await watchedProject({ "flow.ts": TALKS, "scripts.ts": ASKS });
  project.start(ASK);
  const [server, page] = await Promise.all([served(project), newPage()]);
  await page.goto(server.link);
  await page.getByRole("article").waitFor();
  await page.getByPlaceholder("Your name").fill("on-call");
  await page.goto(`${server.url}/#/runs/flow/r1`);
  const messages = page.getByRole("region", { name: "Messages" });
  const to = messages.getByRole("combobox", { name: "To" });
  const send = messages.getByRole("button", { name: "Send", exact: true });
  await page.getByRole("row", { name: /^a .*waits for owner/ }).waitFor();

  await page.getByRole("button", { name: "1 question for you" }).click();
  await page.locator("article:focus").waitFor();

  await to.selectOption("a, as director");
  await messages.getByRole("textbox").fill("Hold the release.");
  await page.goBack();
  await page.goForward();
  expect(await messages.getByRole("textbox").inputValue()).toBe("Hold the release.");
  await page.route("**/api/send?", (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await pressToSend(send);
  await messages.getByText("awf serve did not answer").waitFor();
  await page.reload();
  await pressToSend(send);
  await expect.poll(() => messages.getByRole("textbox").inputValue()).toBe("");
  const { entries } = await server.call("/api/logs?run=r1");
  expect(entries.filter(({ text }: { text?: string }) => text === "Hold the release.")).toEqual([
    expect.objectContaining({ type: "message", from: "director", author: "on-call" }),
  ]);
  await messages.getByText("Unread: a reads it once its open question is answered.").waitFor();

  await to.selectOption("the code: event ci");
  await messages.getByLabel("build").fill("0");
  await pressToSend(send);
  await messages.getByText('Fill in "ok".').waitFor();
  await expectAccessible(page);
  await messages.getByLabel("ok").selectOption("true");
  await pressToSend(send);
  await messages.getByText(/Skipped: .*builds count from 1/).waitFor();
  await expect.poll(() => messages.getByLabel("build").inputValue()).toBe("");
  await messages.getByLabel("ok").selectOption("false");
  await messages.getByLabel("build").fill("12");
  // A key sends only what is in view.
  await messages.getByLabel("build").evaluate((it) => it.scrollIntoView({ block: "center" }));
  await page.keyboard.press("Control+Enter");
  await page.getByRole("region", { name: "Log" }).getByText('{"ok":false,"build":12}').waitFor();

  await to.selectOption("a, as owner");
  await messages.getByRole("textbox").fill("One more");
  page.once("dialog", (asked) => void asked.accept());
  await pressToSend(page.getByRole("button", { name: "Cancel run" }));
  await page.getByRole("heading", { name: "Cancelled" }).waitFor();
  expect(await to.locator("option").allInnerTexts()).toEqual(["a, as owner (closed)"]);

  await messages.getByRole("textbox").press("End");
  server.process.kill("SIGKILL");
  await page.getByText("The server is out of reach").waitFor();
  expect(await page.locator(".status, .agents, .timeline").count()).toBe(0);
  await page.keyboard.type(" thing.");
  expect(await messages.getByRole("textbox").inputValue()).toBe("One more thing.");
  await expectAccessible(page);
});
