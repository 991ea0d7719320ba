import { reply, send } from "@awf/client";
import { scratchProject, workflowFile } from "@awf/e2e";
import { expect, test } from "vitest";
import { askingProject, REF } from "./test-support/asking-run.ts";
import {
  buttonsOf,
  GUEST,
  LEAD,
  markupOf,
  ONCALL,
  spawnBot,
  startBot,
  startSlack,
} from "./test-support/index.ts";

const HOSTILE = "<!channel> <@ULEAD> *not bold* <https://example.com|click> a &amp; b";

test("a thread carries a whole conversation, and each thing in it once", async () => {
  const { project, slack, start, heard } = await askingProject(`
    await tell(${JSON.stringify(HOSTILE)});
    return [await ask("Ship?", ["Yes", "No"]), await ask("Why?"), await ask("Sure?")].join("|");`);
  await startBot(project, slack, { SLACK_ALLOWED_USERS: `${ONCALL}, ${LEAD}` });
  const run = await start("r1", { channel: "#incidents", timeout: "2h" });

  const ship = await slack.posted("Ship?");
  expect(markupOf(ship)[1]).toMatch(/Closes <!date\^\d{10}\^/);
  slack.say(GUEST, ship, "No");
  slack.say(GUEST, ship, "I said no");
  await slack.posted("For guest");
  slack.press(ONCALL, ship, "Yes");

  const why = await slack.posted("Why?");
  slack.press(LEAD, ship, "No");
  await slack.posted("For lead");
  slack.say(LEAD, why, "1 &lt; 2 &amp;&amp; <http://example.com|example.com>");

  await slack.posted("Sure?");
  slack.redeliver();
  const elsewhere = { cwd: project.dir, run: REF, agent: "analyst" };
  await send({ ...elsewhere, text: "From a terminal." });
  await slack.posted("Not read yet");
  await reply({ ...elsewhere, text: "Quite.", author: "<!here>" });
  expect((await run.finished).stdout).toContain("Yes|1 < 2 && example.com|Quite.");
  await slack.posted("has ended");
  slack.say(ONCALL, ship, "One more thing");
  await slack.posted("For oncall");

  expect(await heard()).toEqual([
    "oncall answers 1.2: Yes",
    "lead answers 1.4: 1 < 2 && example.com",
    "boss: From a terminal.",
    "<!here> answers 1.6: Quite.",
  ]);
  expect(slack.posts).toEqual([
    "flow/r1 · analyst and boss\nReport and ask.",
    `analyst\n${HOSTILE}`,
    "analyst asks (1.2)\nShip?",
    expect.stringContaining("For guest\nYou are not on the list"),
    "oncall answered 1.2\nYes",
    "analyst asks (1.4)\nWhy?",
    expect.stringMatching(/^For lead\nNot passed on \(expired\).*already answered by oncall/),
    "lead answered 1.4\n1 < 2 && example.com",
    "analyst asks (1.6)\nSure?",
    "boss to analyst\nFrom a terminal.",
    "Not read yet\nanalyst reads this only with the answer to question 1.6.\n\nFrom a terminal.",
    "<!here> answered 1.6\nQuite.",
    "flow/r1 has ended: completed (attempt 1).",
    expect.stringContaining("For oncall\nNot passed on (ended)"),
  ]);
  const [opening, ...rest] = slack.workspace.messages.filter(({ bot_id }) => bot_id);
  expect(rest.filter(({ thread_ts }) => thread_ts !== opening.ts)).toEqual([]);
  expect(rest.flatMap(buttonsOf)).toEqual([]);
  expect(rest.flatMap(markupOf).join()).not.toContain("<");
  await expect.poll(() => slack.unacknowledged.size).toBe(0);
});

test("long texts and options arrive whole, through a rate limit, a lost response and a failure", async () => {
  const long = `${"a & b 🙂 ".repeat(700)}${"<".repeat(1500)}`;
  const option = `Roll back, ${"and then wait ".repeat(20)}`;
  const { project, slack, start } = await askingProject(`
    await tell(${JSON.stringify(long)});
    return ask("Which?", [${JSON.stringify(option)}, "Wait"]);`);
  slack.failNext("chat.postMessage", { retryAfter: 1 });
  slack.failNext("chat.postMessage", "drop", "2/");
  slack.failNext("chat.postMessage", { error: "internal_error" }, "3/");
  await startBot(project, slack);
  const run = await start();

  const which = await slack.posted("Which?");
  const pieces = slack.posts.slice(1, -1).map((post) => post.replace(/^analyst · \d\/\d\n/, ""));
  expect(pieces.length).toBeGreaterThan(3);
  expect(pieces.join("")).toBe(long);
  const [refused, retried] = slack.calls.filter(({ method }) => method === "chat.postMessage");
  expect(retried.at - refused.at).toBeGreaterThan(990);

  expect(slack.posts.at(-1)).toContain(`1. ${option}\n2. Wait`);
  slack.press(ONCALL, which, buttonsOf(which)[0].text.text);
  expect((await run.finished).stdout).toContain(option.trim());
});

test("with two questions open, a reply has to name one", async () => {
  const project = await scratchProject({
    "flow.ts": workflowFile(`async run(wf) {
      const ask = await wf.participants.connect({ key: "boss" });
      return (await wf.parallel(["Tea?", "Cake?"], (it) => wf.agents.human(it, { ask }))).join("|");
    },`),
  });
  const slack = await startSlack();
  await startBot(project, slack);
  const run = project.start(["exec", "flow.ts"]);
  const [tea, cake] = [await slack.posted("Tea?"), await slack.posted("Cake?")];

  slack.say(LEAD, tea, "Yes");
  await slack.posted('Start with "1.1:"');
  slack.say(LEAD, tea, `${/\d\.\d/.exec(cake.text)}: Lemon`);
  slack.say(LEAD, tea, "Green");
  expect((await run.finished).stdout).toContain("Green|Lemon");
});

test("a channel that the bot is not in holds up its own thread only, until it is invited", async () => {
  const { project, slack, start } = await askingProject(`return ask("Ship?");`);
  const bot = await startBot(project, slack, { SLACK_CHANNEL: "incidents" });
  await start("private", { channel: "#security" });
  await bot.printed("The bot is not in #security. Add it there with /invite.");

  await start("hurried", { timeout: "50ms" });
  await slack.posted("Question 1.1 is closed: its time ran out.");
  expect(slack.posts.join()).not.toContain("private");

  slack.workspace.channels.push({ id: "CSECURITY", name: "security" });
  expect((await slack.posted("flow/private")).channel).toBe("CSECURITY");
});

test("replies to a workflow's post wake its code, and past runs are left out", async () => {
  const project = await scratchProject({
    "flow.ts": `import { ParticipantReply } from "@awf/workflow";${workflowFile(`
      events: { "approvals:reply": ParticipantReply },
      async run(wf) {
        const approvals = await wf.participants.connect({ key: "approvals" });
        await approvals.post("Approve " + wf.runId + "?");
        if (wf.runId === "past") return;
        const { said } = await wf.race("approval", { said: approvals }, { label: "sign-off" });
        await approvals.post(said.author + " said " + said.text);
      },`)}`,
  });
  const slack = await startSlack();
  await project.awf(["exec", "flow.ts", "--id", "past"]);
  await project.awf(["exec", "flow.ts", "--id", "r1"]);
  await startBot(project, slack);

  const parked = await slack.posted("is parked");
  slack.say(LEAD, parked, "approved");
  await slack.posted("has ended");
  slack.say(LEAD, parked, "or not");
  await slack.posted("For lead");
  expect(slack.posts).toEqual([
    "flow/r1 · the workflow and approvals\nReplies here go to the workflow.",
    "Approve r1?",
    "The workflow asks approvals (1.r1)\nApprove r1?",
    "flow/r1 is parked: sign-off.",
    "lead answered 1.r1\napproved",
    "lead said approved",
    "flow/r1 has ended: completed (attempt 2).",
    "For lead\nflow/r1 has ended (completed).",
  ]);
});

test("a bot that cannot start says what to do", async () => {
  const [project, slack] = [await scratchProject(), await startSlack()];
  const failure = async (env = {}) => {
    const { code, stderr } = await spawnBot(project, slack, env).finished;
    expect(code).toBe(1);
    return stderr;
  };
  expect(await failure({ SLACK_APP_TOKEN: "xoxb-swapped" })).toContain("Set SLACK_APP_TOKEN");
  expect(await failure({ SLACK_ALLOWED_USERS: "" })).toContain("takes member ids");
  expect(await failure({ SLACK_BOT_TOKEN: "xoxb-old" })).toContain("refused SLACK_BOT_TOKEN");
  await startBot(project, slack);
  expect(await failure()).toContain("already running in this folder");
});

test("a run that was cancelled and continued before the bot started has its question shown", async () => {
  const { project, slack, start, heard } = await askingProject('return ask("Ship?", ["Yes"]);');
  const run = await start();
  await project.awf(["cancel", REF]);
  await run.finished;
  await project.awf(["exec", "flow.ts", "--id", "r1", "--continue", "--park"]);

  await startBot(project, slack);
  await slack.posted("is parked");
  slack.say(ONCALL, await slack.posted("Ship?"), "Yes");
  await expect.poll(heard).toEqual([expect.stringMatching(/answers 2.1: Yes/)]);
});

test("a new run with a pruned one's name is answered with its own options", async () => {
  const { project, slack, start, heard } = await askingProject(`
    const { existsSync } = await import("node:fs");
    return existsSync("second") ? ask("Second?", ["Wait"]) : ask("First?", ["Delete"]);`);
  await startBot(project, slack);
  const first = await start();
  await slack.posted("First?");
  await project.awf(["cancel", REF]);
  await first.finished;
  await slack.posted("has ended: cancelled");
  await project.awf(["prune", "--older-than", "0s"]);

  await project.write({ second: "" });
  await start();
  slack.press(ONCALL, await slack.posted("Second?"), "Wait");
  await expect.poll(heard).toEqual([expect.stringMatching(/answers 1.1: Wait/)]);
});
