import { describeRun } from "@awf/client";
import { ASSUME, assumingProject, REHEARSE_ASSUMING } from "@awf/e2e/assuming-run";
import { expect, test } from "vitest";
import { markupOf, ONCALL, startBot, startSlack } from "./test-support/index.ts";

test("a card says what rests on an assumption, its button confirms, and a reply overrules", async () => {
  const [project, slack] = await Promise.all([assumingProject(), startSlack()]);
  await startBot(project, slack, { SLACK_ALLOWED_USERS: ONCALL });
  await project.awf([...REHEARSE_ASSUMING, "--park"]);

  await expect
    .poll(async () => markupOf(await slack.posted("figs asks")).at(-1))
    .toMatch(/Resting on its assumption: 1 file \+1 −0, .*\n.*overrules it/);
  expect(slack.posts).toContainEqual(expect.stringContaining(`it assumes: ${ASSUME}`));
  expect(await slack.command(ONCALL, "report")).toContain(`went on with “${ASSUME}”: 1 file`);

  slack.press(ONCALL, await slack.posted("figs asks"), "Confirm");
  await slack.posted("is confirmed");
  slack.say(ONCALL, await slack.posted("pears asks"), "By the box");
  await slack.posted("The old work is kept at refs/awf/");
  await expect
    .poll(async () => (await describeRun({ cwd: project.dir, run: "r1" })).value)
    .toEqual(["kilo", "box"]);
});
