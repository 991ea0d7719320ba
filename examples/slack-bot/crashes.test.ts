import { inbox, reply } from "@awf/client";
import { expect, test } from "vitest";
import { askingProject, REF } from "./test-support/asking-run.ts";
import { killBot, LEAD, ONCALL, spawnBot, startBot } from "./test-support/index.ts";

const DIES = `--import ${new URL("test-support/die-before-saving.mjs", import.meta.url)}`;

test("killed between each step and saving it, the bot loses and doubles nothing", async () => {
  const { project, slack, start, heard } = await askingProject(`
    await tell("Found it.");
    await ask("Ship?");
    await new Promise(() => setInterval(() => {}, 60_000));`);
  await start();

  let kills = 0;
  const restartUntil = async (done: () => boolean | Promise<boolean>) => {
    while (!(await done())) {
      const bot = spawnBot(project, slack, { NODE_OPTIONS: DIES });
      expect(await bot.finished, bot.stderr).toMatchObject({ code: null });
      kills++;
    }
  };

  await restartUntil(() => slack.posts.some((post) => post.includes("Ship?")));
  // Slack has the question, and the bot has not saved that. No event will tell it of these.
  const ship = await slack.posted("Ship?");
  for (const text of ["Yes.", "Be quick.", "Be quick."]) slack.say(ONCALL, ship, text);
  await restartUntil(async () => (await heard()).length >= 3);

  // The run has the last of them, and the bot has not saved that.
  await startBot(project, slack);
  slack.redeliver();
  slack.say(ONCALL, ship, "That is all.");
  await expect.poll(heard).toContain("oncall: That is all.");
  await project.awf(["cancel", REF]);
  await slack.posted("has ended");

  expect(kills).toBeGreaterThanOrEqual(6);
  expect(await heard()).toEqual([
    "oncall answers 1.2: Yes.",
    "oncall: Be quick.",
    "oncall: Be quick.",
    "oncall: That is all.",
  ]);
  expect(slack.posts.filter((post) => !post.startsWith("Not delivered"))).toEqual([
    "flow/r1 · analyst and boss\nReport and ask.",
    "analyst\nFound it.",
    "analyst asks (1.2)\nShip?",
    "oncall answered 1.2\nYes.",
    "flow/r1 has ended: cancelled (attempt 1).",
  ]);
});

test("an answer written while the bot was dead never lands on a newer question", async () => {
  const { project, slack, start, heard } = await askingProject(
    `return [await ask("Ship?"), await ask("Delete the backups?")].join("|");`,
  );
  const run = await start();
  const bot = spawnBot(project, slack);
  slack.failNext("chat.postMessage", () => killBot(bot), "Ship?");
  await bot.finished;

  slack.say(ONCALL, await slack.posted("Ship?"), "Yes!");
  const place = { cwd: project.dir, run: REF };
  await reply({ ...place, agent: "analyst", text: "Later.", author: "terminal" });
  await inbox({ ...place, open: true, wait: "1m" });
  await startBot(project, slack);

  slack.say(LEAD, await slack.posted("Delete the backups?"), "No.");
  expect((await run.finished).stdout).toContain("Later.|No.");
  expect(await heard()).toEqual(["terminal answers 1.1: Later.", "lead answers 1.3: No."]);
  expect(slack.posts.filter((post) => /Ship\?|For oncall/.test(post))).toEqual([
    "analyst asks (1.1)\nShip?",
    expect.stringContaining("already answered by terminal"),
  ]);
});
