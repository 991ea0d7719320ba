import { testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import workflow from "./approval.ts";

const args = { request: "Ship 2.0?" };
const postsTo = (run, key) =>
  run.inbox.filter((item) => item.kind === "post" && item.participant === key);

test("an answer on the third day ends the reminders", async () => {
  const run = await testWorkflow(workflow, {
    args,
    events: [{ name: "owner:reply", data: { text: "Yes." }, after: "60h" }],
  });

  expect(run.value).toEqual({ by: "owner", approved: true, words: "Yes." });
  expect(postsTo(run, "owner").map(({ text }) => text)).toEqual([
    "Ship 2.0?",
    "Reminder, day 1: Ship 2.0?",
    "Reminder, day 2: Ship 2.0?",
  ]);
  const requests = run.inbox.filter((item) => item.kind === "request");
  expect(new Set(requests.map(({ id }) => id)).size).toBe(1);
});

test("after a silent week the director is asked, once", async () => {
  const run = await testWorkflow(workflow, {
    args,
    participants: { director: (post) => post.reply("No, wait.", { after: "2d" }) },
  });

  expect(run.value).toMatchObject({ by: "director", approved: false });
  expect(postsTo(run, "owner")).toHaveLength(7);
  expect(postsTo(run, "director").map(({ at }) => Date.parse(at))).toEqual([run.timers[0].at]);
});

test("a silent owner is reminded each day", async () => {
  const run = await testWorkflow(workflow, { args, maxTimers: 2 });

  expect(run.ending.outcome).toBe("parked");
  expect(postsTo(run, "owner").at(-1).text).toBe("Reminder, day 2: Ship 2.0?");
});
