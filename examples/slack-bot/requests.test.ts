import { describeRun, emit, inbox } from "@awf/client";
import { scratchProject, workflowFile } from "@awf/e2e";
import { APPROVAL_REQUEST, escalatedApproval } from "@awf/e2e/escalated-approval";
import { expect, test } from "vitest";
import {
  GUEST,
  killBot,
  LEAD,
  ONCALL,
  shownText,
  startBot,
  startSlack,
} from "./test-support/index.ts";

test("after the escalation, the director's answer is recorded as the director's", async () => {
  const [project, slack] = [await scratchProject(), await startSlack()];
  const run = await escalatedApproval(project);
  await startBot(project, slack, { SLACK_ALLOWED_USERS: LEAD });
  const card = await slack.posted("The workflow asks director");
  expect(shownText(card)).toContain(`No answer for a week: ${APPROVAL_REQUEST}`);

  const report = await slack.command(LEAD, "report");
  expect(report).toContain(`${run}: the workflow asks director: No answer for a week`);
  expect(report).toContain(`awf reply ${run} director --to `);
  expect(await slack.command(LEAD, "report none")).toContain("No report (no-run)");
  expect(await slack.command(LEAD, "cancel")).toContain("Type /awf report");
  expect(await slack.command(GUEST, "report")).toMatch(/^The report is only for/);

  const [id] = /\d+\.r\d+/.exec(shownText(card)) ?? [];
  slack.say(LEAD, card, `${id}: Yes.`);
  await slack.posted("has ended");
  const place = { cwd: project.dir, run };
  expect((await describeRun(place)).value).toEqual({
    by: "director",
    approved: true,
    words: "Yes.",
  });
  expect((await inbox(place)).filter(({ kind }) => kind === "answered")).toMatchObject([
    { participant: "director", author: "lead" },
  ]);
  await slack.posted("Request 1.r1 is closed");
});

test("a request keeps one card, a late answer never lands on the next, and a skipped reply is told", async () => {
  const project = await scratchProject({
    "flow.ts": `import { ParticipantReply } from "@awf/workflow";${workflowFile(`
      events: { "owner:reply": ParticipantReply, nudge: z.object({}) },
      async run(wf) {
        const owner = await wf.participants.connect({ key: "owner" });
        await owner.post("Ship?");
        const nudge = wf.signal("nudge");
        while ((await wf.race("ship", { owner, nudge })).nudge) await owner.post("Ship today?");
        await owner.post("Delete the backups?");
        const won = await wf.race("delete", { owner });
        await wf.race("end", { nudge });
        return won.owner.text;
      },`)}`,
  });
  const slack = await startSlack();
  const place = { cwd: project.dir, run: "flow/r1" };
  const cards = () => slack.posts.filter((post) => post.startsWith("The workflow asks"));
  await project.awf(["exec", "flow.ts", "--id", "r1"]);
  const bot = await startBot(project, slack);
  const card = await slack.posted("The workflow asks");
  await emit({ ...place, event: "nudge" });
  await expect.poll(cards).toEqual(["The workflow asks owner (1.r1)\nShip today?"]);

  await killBot(bot);
  slack.say(ONCALL, card, "Yes!");
  await project.awf(["reply", "r1", "owner", "--author", "terminal", "Later."]);
  await inbox({ ...place, open: true, wait: "1m" });
  await startBot(project, slack);
  expect(shownText(await slack.posted("For oncall"))).toContain("already answered by terminal");
  expect(await slack.command(LEAD, "report")).toMatch(/^The report is only for/);

  await expect.poll(cards).toHaveLength(2);
  slack.say(LEAD, card, "No.");
  slack.say(LEAD, card, "Ever.");
  await slack.posted("it counts as owner's next reply");
  await emit({ ...place, event: "nudge" });
  expect(shownText(await slack.posted("Skipped"))).toContain("ended without waiting for it");
  expect((await describeRun(place)).value).toBe("No.");
});
