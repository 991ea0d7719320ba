import { expect, test } from "vitest";
import { browserPages, pressToSend } from "../test-support/browser.ts";
import { workflowFile } from "../test-support/index.ts";
import { served } from "../test-support/served.ts";
import { ASK, asking, watchedProject } from "../test-support/waiting-runs.ts";

const newPage = browserPages();
const MARKUP = '<img src=x onerror="document.title=1"><script>document.title=2</script> **b**';
const SHOWN = MARKUP.replaceAll("**", "");

test("the page tells of a live run's question, shows markup as text, and answers by keys", async () => {
  const project = await watchedProject({
    ...asking(),
    "scripts.ts": `import { answer } from "@awf/testing";
      const markup = ${JSON.stringify(MARKUP)};
      export default { agents: { a: answer(async (turn) => {
        await turn.send("boss", "Report \\u202e" + markup);
        const options = ["Ship", markup];
        return (await turn.send("boss", markup, { awaitReply: true, options, timeout: "2h" })).text;
      }) } };`,
  });
  const { link, url, call } = await served(project);
  const page = await newPage({ permissions: ["notifications"] });
  await page.addInitScript(`window.told = [];
    window.Notification = new Proxy(Notification, { construct(Real, [title, options]) {
      told.push(title);
      return new Real(title, options);
    } });`);
  await page.goto(link);
  await page.getByText("This project has no runs yet").waitFor();
  expect(page.url()).toBe(`${url}/#/`);
  await page.getByPlaceholder("Your name").fill("on-call");
  await page.keyboard.press("Escape");

  const run = project.start([...ASK, "--json"]);
  const card = page.getByRole("article");
  await expect
    .poll(() => card.locator(".markdown").allTextContents())
    .toEqual([`Report \\u202e${SHOWN}`, SHOWN]);
  expect(await card.textContent()).toMatch(/(1h 5\dm|2h) left/);
  expect(await page.locator("main img, main script").count()).toBe(0);
  await expect.poll(() => page.title()).toBe("(1) Inbox · awf");
  expect(await page.evaluate("told")).toEqual(["a asks, in flow/r1"]);

  for (const key of ["j", "2", "Control+Enter"]) await page.keyboard.press(key);
  expect(JSON.parse((await run.finished).stdout)).toMatchObject({
    outcome: "completed",
    value: MARKUP,
  });
  await card.getByText("You answered").waitFor();
  expect((await call("/api/inbox")).items).toContainEqual(
    expect.objectContaining({ kind: "answered", via: "web", author: "on-call" }),
  );
  await page.keyboard.type("eje");
  await page.getByText("Nothing waits for you").waitFor();

  await page.keyboard.type("gr");
  await page.getByPlaceholder("Workflow or id").waitFor();
  await page.getByRole("link", { name: /flow\/\s?r1.*completed/ }).waitFor();
  for (const key of ["j", "Enter"]) await page.keyboard.press(key);
  const timeline = page.getByRole("region", { name: "Timeline" });
  await timeline.getByRole("button", { name: "on-call (boss) answers a" }).waitFor();
  expect(await timeline.getByRole("button", { name: "a's turn" }).count()).toBe(2);
  await timeline.getByRole("button", { name: "a waits for boss" }).waitFor();
  await page.keyboard.press("t");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await expect.poll(() => timeline.locator(".detail").textContent()).toMatch(/^a waits for boss/);
  expect(await page.locator("main img, main script").count()).toBe(0);
});

test("on a phone, a draft outlives the server, and the page learns who answered first", async () => {
  const project = await watchedProject(asking());
  const env = { AWF_SERVE_TOKEN: "a-token-that-lasts" };
  const run = project.start([...ASK, "--json"]);
  const first = await served(project, undefined, { env });
  const viewport = { width: 360, height: 740 };
  const page = await newPage({ viewport, isMobile: true, hasTouch: true, colorScheme: "dark" });
  await page.goto(`${first.url}/#token=stale`);
  await page.getByText("That token does not fit").waitFor();
  await page.getByLabel("The link or the token").fill(first.link);
  await page.getByRole("button", { name: "Open" }).tap();

  await page.getByLabel("Your answer", { exact: true }).fill("Not tonight.");
  await page.reload();
  const card = page.getByRole("article");
  expect(await card.getByRole("textbox").inputValue()).toBe("Not tonight.");
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(viewport.width);

  first.process.kill("SIGKILL");
  await page.getByText("Disconnected.").waitFor();
  await pressToSend(card.getByRole("button", { name: "Answer" }), "tap");
  await card.getByText("awf serve did not answer").waitFor();
  await card.getByRole("textbox").press("End");
  await project.awf(["reply", "r1", "a", "--author", "lead", "Go ahead."]);
  await served(project, ["--port", new URL(first.url).port], { env });

  await card.getByText("lead answered first").waitFor();
  expect(await card.locator(".outcome .text").allTextContents()).toEqual(["Go ahead."]);
  expect(await card.getByRole("button", { name: "Not sent" }).isDisabled()).toBe(true);
  await page.keyboard.type(" Never.");
  expect(await card.getByRole("textbox").inputValue()).toBe("Not tonight. Never.");
  expect(await page.getByText("Disconnected.").count()).toBe(0);
  expect(JSON.parse((await run.finished).stdout).value).toBe("Go ahead.");
});

test("a run's page shows another holder's answer live, and sends to an agent and to the code", async () => {
  const flow = workflowFile(`events: { "boss:reply": z.object({ text: z.string() }) },
    async run(wf) {
      const a = await wf.agents.open({ key: "a", runtime: "codex" });
      const boss = await wf.participants.connect({ key: "boss" });
      await wf.messages.allow({ between: [a, boss], purpose: "Talk." });
      await wf.agents.human("Ready?", { ask: boss });
      await boss.post("Approve?");
      return (await wf.race("approval", { boss })).boss.text;
    }`);
  const project = await watchedProject({
    "flow.ts": flow,
    "scripts.ts": `export default { messages: { a: (m) => m.send("boss", "Heard: " + m.text) } };`,
  });
  const [{ link, url }, page] = await Promise.all([served(project), newPage(), project.awf(ASK)]);
  await page.goto(link);
  await page.goto(`${url}/#/runs/flow/r1`);
  const messages = page.getByRole("region", { name: "Messages" });
  await messages.getByText("Ready?").waitFor();
  await page.getByRole("article").waitFor();
  await project.awf(["reply", "r1", "awf", "--author", "lead", "Yes."]);
  await page.getByText("lead answered first").waitFor();
  await messages.getByText("Approve?").waitFor();

  await page.keyboard.type("mjust 1 more?");
  await page.keyboard.press("Control+Enter");
  await messages.getByText("Heard: just 1 more?").waitFor();
  await expect.poll(() => messages.getByRole("textbox").inputValue()).toBe("");

  await messages.getByRole("combobox").selectOption("the code");
  await messages.getByRole("textbox").fill("Approved.\nThanks.");
  await pressToSend(messages.getByRole("button", { name: "Send" }));
  const result = page.getByRole("region", { name: "Result" });
  expect(await result.locator(".text").textContent()).toBe("Approved.\nThanks.");
});

test("an answer that holds the run shows the hold in the inbox and on the run's page, until it lifts", async () => {
  const files = asking();
  const project = await watchedProject(files);
  await project.awf([...ASK, "--park"]);
  await project.write({ "flow.ts": `${files["flow.ts"]}`.replace("Go.", "Go on.") });
  const page = await newPage();
  await page.goto((await served(project)).link);

  await page.getByPlaceholder("Your answer").fill("Yes.");
  await page.keyboard.press("Control+Enter");
  const hold = page.getByRole("region", { name: "flow/r1 is held" });
  await hold.getByText('+ "Go on."').waitFor();
  await hold.getByRole("link").click();
  await page.getByRole("button", { name: "Cancel run" }).waitFor();

  expect(await project.shell(await hold.locator(".to-copy code").innerText())).toMatchObject({
    code: 0,
  });
  await page.getByRole("region", { name: "Result" }).getByText("Yes.").waitFor();
  expect(await hold.count()).toBe(0);
});
