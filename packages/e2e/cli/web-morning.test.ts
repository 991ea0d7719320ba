import type { RunDescription } from "@awf/client";
import { addUsage, NO_USAGE, type Usage } from "@awf/core";
import { formatCost } from "@awf/core/internal";
import { httpError, type Script, say, shell } from "@awf/scripted-model";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { browserPages, expectAccessible, pressToSend } from "../test-support/browser.ts";
import { harnessProject } from "../test-support/harnesses.ts";
import { served } from "../test-support/served.ts";

const newPage = browserPages();
const DESKTOP = { viewport: { width: 1280, height: 900 } };
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

const CHECK = `for file in *.txt; do
  if grep -q TODO "$file"; then echo "$file is not finished"; exit 1; fi
done`;
const REPOSITORY = `git init -q -b main && git add -A &&
  git -c user.name=Test -c user.email=test@example.com commit -q -m first`;
const TOO_LONG = httpError(400, {
  message: "prompt is too long: 1200000 tokens > 1000000 maximum",
});

/**
 * Figs go well, after a compaction and a server error in their review. Pears fail their check until
 * the operator helps. Plums fail it once, and then the login is refused.
 */
function night() {
  const state = { loggedIn: false, overflowed: false, stumbled: false };
  const claude: Script = ({ prompt, step, conversation }) => {
    const task = conversation.map(({ text }) => text).join("\n");
    const writes = (fruit: string, text: string) =>
      step === 0 ? shell(`echo ${text} > ${fruit}.txt && wfa result Listed.`) : say("**Done.**");
    if (task.includes("List pears"))
      return writes("pears", prompt.includes("Say ripe.") ? "ripe" : "TODO");
    if (task.includes("List plums")) {
      if (state.loggedIn) return writes("plums", "ripe");
      return prompt.includes("not finished") ? httpError(401) : writes("plums", "TODO");
    }
    if (state.overflowed) return say("Done.");
    state.overflowed = step > 0;
    return step > 0 ? TOO_LONG : writes("figs", "ripe");
  };
  const codex: Script = ({ step }) => {
    if (state.stumbled)
      return step > 0 ? say("Done.") : shell(`wfa result '{"approved":true,"notes":""}'`);
    state.stumbled = true;
    return httpError(500);
  };
  return { state, scripts: { claude, codex } };
}

test("at both widths, the report leads to a failed item, its page says what happened, and Retry finishes it", async () => {
  const { state, scripts } = night();
  const project = await harnessProject(scripts, { "check.sh": CHECK, ".gitignore": ".awf\n" }, 0);
  project.env.GIT_CONFIG_NOSYSTEM = "1";
  expect(await project.shell(REPOSITORY)).toMatchObject({ code: 0 });
  const tasks = ["List figs", "List pears", "List plums"];
  const made = await project.awf(["do", ...tasks, "--check", "sh check.sh", "--id", "r1"]);
  const described = async (): Promise<RunDescription> =>
    JSON.parse((await project.awf(["runs", "r1", "--json"])).stdout);

  const before = await described();
  expect(
    before.items.map(({ status }) => status),
    made.stderr,
  ).toEqual(["done", "failed", "failed"]);
  const turnsOf = (key: string) => before.turns.filter(({ agent }) => agent === key);
  expect(turnsOf("list-figs.dev")).toMatchObject([{ compacted: true, checked: "passed" }]);
  expect(turnsOf("list-figs.reviewer")).toMatchObject([
    { ending: "failed" },
    { outcome: "answered" },
  ]);

  const { link } = await served(project);
  const visits = [
    { width: DESKTOP, fruit: "pears", reason: "still failed after 3 tries", message: "Say ripe." },
    {
      width: { ...PHONE, colorScheme: "dark" as const },
      fruit: "plums",
      reason: "claude auth login",
    },
  ];
  for (const { width, fruit, reason, message = "" } of visits) {
    const item = `list-${fruit}`;
    const page = await newPage(width);
    const panel = page.getByRole("dialog");
    const part = (name: string) => panel.getByRole("region", { name, exact: true });
    const expectSound = async () => {
      await expectAccessible(page);
      expect(await panel.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
    };
    await page.goto(link);
    await page.getByRole("link", { name: "Report" }).click();
    await page
      .getByRole("region", { name: /failed/i })
      .getByRole("link", { name: item })
      .click();

    await part("Failure").getByText(reason).first().waitFor();
    await part("Latest check").getByText(`${fruit}.txt is not finished`).waitFor();
    await part("Diff").getByText("+TODO").waitFor();
    await expectSound();

    await part("Turns")
      .getByRole("link", { name: `${item}.dev, turn 1` })
      .click();
    await part("Prompt").getByText(`List ${fruit}`).waitFor();
    await part("What it said and ran").getByText(`echo TODO > ${fruit}.txt`).waitFor();
    expect(await part("What it said and ran").locator("strong").allInnerTexts()).toEqual(["Done."]);
    await part("What it handed back").getByText("Listed.").waitFor();
    await part("Check").getByText(`${fruit}.txt is not finished`).waitFor();
    await part("Diff").getByText("+TODO").waitFor();
    await expectSound();
    await panel.getByRole("link", { name: "Next turn" }).click();
    await part("The check that sent it back").waitFor();
    await part("Diff").getByText("no change").waitFor();

    await panel.getByRole("link", { name: `Item ${item}` }).click();
    state.loggedIn = fruit === "plums";
    await part("Failure").getByRole("textbox").fill(message);
    await pressToSend(part("Failure").getByRole("button", { name: `Retry ${item}`, exact: true }));
    await part("Diff").getByText("+ripe").waitFor({ timeout: 200_000 });
    await panel.getByRole("button", { name: "Close" }).click();
    await page.locator(".run-heading").getByText("completed").waitFor({ timeout: 200_000 });
    const row = page.getByRole("listitem").filter({ has: page.getByRole("link", { name: item }) });
    expect(await row.innerText()).toMatch(/done\s+check passed\s+1 file \+1 -0/);

    await expectSameFigures(page, await described());
    await expectAccessible(page);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width.viewport.width);
    await page.goto("about:blank");
  }

  const after = await described();
  expect(after.value).toMatchObject(Array(3).fill({ done: true }));
  // No turn of the task that had finished was paid for again.
  expect(after.items[0]?.usage).toEqual(before.items[0]?.usage);
}, 600_000);

async function expectSameFigures(page: Page, { usage, items, agents, turns }: RunDescription) {
  const figure = (name: string) => page.locator(`dt:text-is("${name}") + dd`);
  expect(await figure("Tokens").locator("span").getAttribute("title")).toBe(
    `${usage.inputTokens} in (${usage.cachedInputTokens} cached), ${usage.outputTokens} out`,
  );
  const thousands = Math.round((usage.inputTokens + usage.outputTokens) / 100) / 10;
  expect(await figure("Tokens").innerText()).toBe(`${thousands}k`);
  expect(await figure("Cost").innerText()).toBe(formatCost(usage));
  expect(await page.locator("li.item > .figure").allInnerTexts()).toEqual(
    items.map((item) => formatCost(item.usage)),
  );
  expect(await page.locator(".agents tbody td:last-child").allInnerTexts()).toEqual(
    agents.map((agent) => formatCost(agent.usage) ?? "–"),
  );
  for (const rows of [items, agents, turns])
    expect(rows.map((row) => row.usage ?? NO_USAGE).reduce<Usage>(addUsage, NO_USAGE)).toEqual({
      ...usage,
      knownCostUsd: expect.closeTo(usage.knownCostUsd ?? 0, 9),
    });
}
