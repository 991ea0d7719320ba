import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { browserPages, expectAccessible, pressToSend } from "../test-support/browser.ts";
import { APPROVAL_REQUEST, escalatedApproval } from "../test-support/escalated-approval.ts";
import { workflowFile } from "../test-support/index.ts";
import { served } from "../test-support/served.ts";
import { servedInbox } from "../test-support/served-inbox.ts";
import { START, watchedProject } from "../test-support/waiting-runs.ts";

const newPage = browserPages();
const PHONE = { width: 360, height: 740 };
const cardOf = (page, run: string) => page.locator(`article[aria-label$=" ${run}"]`);

test("Markdown is rendered and folded, runs nothing and loads nothing, at both widths", async () => {
  let visits = 0;
  const elsewhere = createServer((_, response) => response.end(String(++visits)));
  await once(elsewhere.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void elsewhere.close());
  const remote = `http://127.0.0.1:${elsewhere.address().port}`;
  const html = `<img src="${remote}/a.png" onerror="window.ran=1"><script>window.ran=1</script>`;
  const inbox = await servedInbox();
  const { run } = await inbox.ask(
    [
      `# Plan\n${html}`,
      `[Run me](javascript:window.ran=1), ![chart](${remote}/b.png) &amp; [docs](${remote}/docs)`,
      `\`\`\`diff\n@@ -1 +1 @@\n-old\n+${"wide ".repeat(60)}\n\`\`\``,
      "| Check | Result |\n| - | -: |\n| lint | passed |",
      "- [x] a step\n".repeat(30),
      "The last line.",
    ].join("\n\n"),
  );
  const call = "May I run: rm -r *old* __cache__ a\\*b";
  await (await inbox.agent()).askLeave(call);
  // Without the security policy, which would hide a fault of the renderer.
  const page = await newPage({ bypassCSP: true });
  await page.goto(inbox.link);
  const card = cardOf(page, run);
  await card.getByText("Ask before you delete.").waitFor();
  await page.getByRole("banner").getByText("shop").waitFor();

  await page.getByRole("article").getByText(call).waitFor();
  await card.getByText(html).waitFor();
  await card.getByText("[Run me](javascript:window.ran=1)").click({ position: { x: 9, y: 9 } });
  expect(await card.locator("img, script").count()).toBe(0);
  const links = card.locator(".markdown a");
  expect(await links.evaluateAll((all) => all.map((a) => [a.text, a.href, a.rel]))).toEqual([
    [`${remote}/a.png`, `${remote}/a.png`, "noopener noreferrer"],
    ["Image: chart", `${remote}/b.png`, "noopener noreferrer"],
    ["docs", `${remote}/docs`, "noopener noreferrer"],
  ]);
  await card.getByRole("cell", { name: "passed" }).waitFor();
  const code = await card.locator("pre").evaluate((pre) => ({
    scrolls: pre.scrollWidth > pre.clientWidth,
    font: getComputedStyle(pre).fontFamily,
    colours: new Set([...pre.querySelectorAll("span")].map((line) => getComputedStyle(line).color))
      .size,
  }));
  expect(code).toEqual({ scrolls: true, font: expect.stringContaining("monospace"), colours: 3 });

  const endIsShown = async () => {
    const end = await card.getByText("The last line.").boundingBox();
    return end.y < (await card.getByRole("button", { name: "Yes" }).boundingBox()).y;
  };
  expect(await endIsShown()).toBe(false);
  await card.getByRole("button", { name: "Show the whole message" }).click();
  expect(await endIsShown()).toBe(true);
  await expectAccessible(page);
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);
  await page.getByRole("banner").getByText("shop").waitFor();
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.width);
  expect([visits, await page.evaluate("window.ran")]).toEqual([0, undefined]);
});

test("a card shows that it sends, gives up on a silent server, and knows its own answer", async () => {
  const inbox = await servedInbox();
  const { run } = await inbox.ask("Ship?");
  const page = await newPage();
  await page.clock.install();
  await page.goto(inbox.link);
  const card = cardOf(page, run);
  await page.route("**/api/reply*", () => {}, { times: 1 });
  await card.getByRole("textbox").fill("After lunch.");
  await pressToSend(card.getByRole("button", { name: "Answer" }));
  await card.getByRole("button", { name: "Sending…" }).waitFor();
  await page.clock.fastForward(21_000);
  await card.getByText("did not answer within 20 seconds").waitFor();

  await page.route("**/api/reply*", (route) => route.fetch().then(() => route.abort()));
  const lost = page.waitForEvent("requestfailed");
  await pressToSend(card.getByRole("button", { name: "Answer" }));
  await lost;
  await card.getByText("You answered").waitFor();
  await card.getByRole("textbox").waitFor({ state: "detached" });
  expect(await inbox.answers()).toEqual([{ run, text: "After lunch." }]);
});

test("a draft outlasts another's answer and a new tab, under its own question alone", async () => {
  const inbox = await servedInbox();
  const asker = await inbox.ask("Ship?");
  const page = await newPage();
  await page.goto(inbox.link);
  await page.getByRole("article").getByRole("textbox").fill("Not tonight.");
  await asker.answer("Go ahead.");
  await page.reload();
  await page.getByText("colleague answered first").waitFor();

  // A tab of its own has what the browser keeps, and nothing of the first tab's session.
  const tab = await newPage({ storageState: await page.context().storageState() });
  await tab.goto(inbox.url);
  const closed = tab.getByRole("article").filter({ hasText: "colleague answered first" });
  await closed.waitFor();
  await tab.keyboard.type("je");
  expect(await closed.getByRole("textbox").inputValue()).toBe("Not tonight.");

  // Another project on the same port has a run and a question of the same names.
  await inbox.close();
  const other = await servedInbox(inbox);
  await other.ask("Drop the table?");
  await tab.reload();
  await tab.getByRole("article").getByText("Drop the table?").waitFor();
  expect(await tab.getByRole("article").getByRole("textbox").inputValue()).toBe("");
});

test("j reaches every card at its top, reports show as unread, and an old link signs nobody out", async () => {
  const inbox = await servedInbox();
  const runs = [];
  for (let n = 0; n < 27; n++)
    runs.push((await inbox.ask(n === 2 ? "Line\n\n".repeat(14) : "Go?")).run);
  const reporter = await inbox.agent("tester");
  await reporter.say("All **green**.");
  const page = await newPage({ viewport: { width: 1000, height: 480 } });
  await page.goto(inbox.link);
  const reports = page.getByRole("region", { name: "Unread reports" });
  await reports.getByText("All green.").waitFor();

  for (const run of [...runs, reporter.run]) {
    await page.keyboard.press("j");
    const { label, top } = await page.evaluate(() => ({
      label: document.activeElement.ariaLabel,
      top: document.activeElement.getBoundingClientRect().top,
    }));
    expect([label.split(" ").at(-1), top > 50 && top < 400]).toEqual([run, true]);
  }
  await page.keyboard.press("e");
  await reports.waitFor({ state: "detached" });

  await page.goto(`${inbox.url}/#token=from-last-week`);
  const warning = page.getByText("That link is out of date");
  await warning.waitFor();
  await page.goto("about:blank");
  await reporter.say("One flaky test.");
  await page.goto(inbox.url);
  await reports.getByText("One flaky test.").waitFor();
  expect(await reports.getByText("All green.").count()).toBe(0);
  await warning.waitFor();
  await page.getByRole("button", { name: "Dismiss" }).click();
  await warning.waitFor({ state: "detached" });
});

test("the director's card answers as the director, and an optional field can be left empty", async () => {
  const project = await watchedProject({
    "flow.ts": workflowFile(`async run(wf) {
      const ask = await wf.participants.connect({ key: "boss" });
      const schema = z.object({ tag: z.string(), note: z.string().optional() });
      return wf.agents.human("Release?", { ask, schema });
    }`),
  });
  const run = await escalatedApproval(project);
  const [{ link, call }, page] = await Promise.all([
    served(project),
    newPage(),
    project.awf([...START, "--park"]),
  ]);
  const resultOf = async (ref: string) => (await call(`/api/run?run=${ref}`)).value;
  await page.goto(link);
  await page.getByPlaceholder("Your name").fill("on-call");
  const owner = page.getByRole("article", { name: /to owner/ });
  const director = page.getByRole("article", { name: /to director/ });
  await director.getByText(`No answer for a week: ${APPROVAL_REQUEST}`).waitFor();
  await expect.poll(() => page.title()).toBe("(3) Inbox · awf");

  await director.getByRole("textbox").fill("Yes, ship it.");
  await director.getByRole("link").click();
  await page.getByRole("region", { name: "Messages" }).waitFor();
  await page.goBack();
  await page.getByRole("heading", { name: "Inbox" }).waitFor();
  expect(await owner.getByRole("textbox").inputValue()).toBe("");
  await pressToSend(director.getByRole("button", { name: "Answer" }));
  await director.getByText("You answered").waitFor();
  await owner.getByText("Closed with no answer").waitFor();
  await expect
    .poll(() => resultOf(run))
    .toEqual({ by: "director", approved: true, words: "Yes, ship it." });
  expect((await call(`/api/inbox?run=${run}`)).items).toContainEqual(
    expect.objectContaining({
      kind: "answered",
      participant: "director",
      via: "web",
      author: "on-call",
    }),
  );

  const empty = page.getByRole("button", { name: "Leave empty" });
  expect(await empty.count()).toBe(0);
  await cardOf(page, "flow/r1").getByRole("textbox").fill("v2");
  await page.keyboard.press("Control+Enter");
  await empty.click();
  await expect.poll(() => resultOf("flow/r1")).toEqual({ tag: "v2" });
  await expectAccessible(page);
});
