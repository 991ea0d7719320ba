import { expect, test } from "vitest";
import { askingProject } from "../../../examples/slack-bot/test-support/asking-run.ts";
import { ONCALL, startBot } from "../../../examples/slack-bot/test-support/index.ts";
import { browserPages, pressToSend } from "../test-support/browser.ts";
import { served } from "../test-support/served.ts";

const newPage = browserPages();

test("the page, the Slack bot and awf reply answer at once: one wins, and the others are told", async () => {
  const { project, slack, start, heard } = await askingProject(
    'return ask("Who?", ["browser", "oncall", "shell"]);',
  );
  const [{ link }, page, run] = await Promise.all([
    served(project),
    newPage(),
    start(),
    startBot(project, slack),
  ]);
  await page.goto(link);
  await page.getByPlaceholder("Your name").fill("browser");
  const question = await slack.posted("Who?");

  // Each holder answers with its own name. The command and the page are held at the last step.
  const command = project.start(["reply", "r1", "analyst", "--author", "shell", "--json"]);
  const held = new Promise<() => Promise<void>>((resolve) => {
    void page.route("**/api/reply*", (route) => resolve(() => route.continue()));
  });
  await pressToSend(page.getByRole("button", { name: "browser" }));
  const letGo = await held;
  command.child.stdin.end("shell");
  slack.press(ONCALL, question, "oncall");
  await letGo();

  const winner = (await run.finished).stdout.trim();
  expect(await heard()).toEqual([`${winner} answers 1.1: ${winner}`]);
  const told = `already answered by ${winner}`;

  const { code, stdout } = await command.finished;
  expect({ exit: code, ...JSON.parse(stdout) }).toMatchObject(
    winner === "shell"
      ? { exit: 0, id: "1.1" }
      : { exit: 1, code: "expired", error: expect.stringContaining(told) },
  );
  expect(await page.locator(".outcome").innerText()).toMatch(
    winner === "browser"
      ? /^You answered\s+browser\s+Clear$/
      : new RegExp(`^${winner} answered first.*Yours was not sent:\\s+browser`, "s"),
  );
  await slack.posted(`${winner} answered 1.1`);
  await expect
    .poll(() => slack.posts.filter((post) => post.startsWith("For oncall")))
    .toEqual(winner === "oncall" ? [] : [expect.stringContaining(told)]);
});
