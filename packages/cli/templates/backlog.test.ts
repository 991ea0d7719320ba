import { answer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import backlog, { Review, withKeys } from "./backlog.js";

// Scripts play the agents, the checks and git, so these tests need no repository and no login.
const approve = answer(Review, { approved: true, notes: "" });
const sendBack = answer(Review, { approved: false, notes: "Add a test." });
const smooth = {
  args: { task: ["Fix the login"], check: "npm test", onto: "night" },
  agents: { "*.dev": answer("Done."), "*.reviewer": approve },
  check: { "*.dev": { ok: true } },
  exec: { "git for-each-ref *": { stdout: "9b1d3e7" }, "git diff *": { stdout: "+a new line" } },
  land: { "*": { landed: true as const, commit: "4f2a9c1" } },
};

test("work that is sent back is fixed, reviewed again and landed", async () => {
  const agents = { ...smooth.agents, "*.reviewer": [sendBack, approve] };
  const run = await testWorkflow(backlog, { ...smooth, agents });

  expect(run.value).toMatchObject([{ key: "fix-login", done: true, onto: "night" }]);
  expect(run.turnsOf("fix-login.reviewer")[0]?.prompt).toContain("+a new line");
  expect(run.turnsOf("fix-login.dev")[1]?.prompt).toContain("Add a test.");
});

test("work that is never approved fails its task", async () => {
  const agents = { ...smooth.agents, "*.reviewer": sendBack };
  const run = await testWorkflow(backlog, { ...smooth, agents });

  expect(run.value).toMatchObject([{ done: false, reason: expect.stringContaining("3 reviews") }]);
});

test("the implementer may ask the lead", async () => {
  const asking = answer(async (turn) => {
    const sent = await turn.send("lead", "Which login?", { awaitReply: true });
    return sent.kind === "replied" ? sent.text : "Guessed.";
  });
  const run = await testWorkflow(backlog, {
    ...smooth,
    agents: { ...smooth.agents, "*.dev": asking },
    participants: { lead: (event) => event.kind === "message" && event.reply("The admin's.") },
  });

  expect(run.turnsOf("fix-login.reviewer")[0]?.prompt).toContain("The admin's.");
});

test("a guess is reviewed at once, and lands only when the lead has confirmed it", async () => {
  const guessing = answer(async (turn) => {
    const sent = await turn.send("lead", "Which login?", { awaitReply: true, assume: "Admin" });
    return sent.kind === "replied" ? sent.text : "Guessed.";
  });
  const night = {
    ...smooth,
    args: { ...smooth.args, assume: true },
    agents: { ...smooth.agents, "*.dev": guessing },
  };
  const waiting = await testWorkflow(backlog, { ...night, park: true });
  expect(waiting.turnsOf("fix-login.reviewer")).toHaveLength(1);
  expect(waiting.items).toMatchObject([{ status: "waiting" }]);

  const overruled = await testWorkflow(backlog, {
    ...night,
    park: true,
    participants: {
      lead: (event) => event.kind === "message" && event.reply("The guest's.", { after: "8h" }),
    },
  });
  expect(overruled.turnsOf("fix-login.reviewer")[1]?.prompt).toContain("The guest's.");
  expect(overruled.value).toMatchObject([{ done: true, onto: "night" }]);
});

test("a task whose check keeps failing fails alone, and a retry does only that task", async () => {
  const earlier = await testWorkflow(backlog, {
    ...smooth,
    args: { ...smooth.args, task: ["Fix the login", "Add a flag"] },
    check: { ...smooth.check, "add-flag.dev": { ok: false, output: "1 test failed" } },
  });
  expect(earlier.items.map((item) => item.status)).toEqual(["done", "failed"]);

  const { args: _, ...scripts } = smooth;
  const retried = await testWorkflow(backlog, { ...scripts, earlier, retry: true });
  expect(retried.value).toMatchObject([{ done: true }, { done: true }]);
  expect(retried.turnsOf("fix-login.dev")).toEqual([]);
});

test("a conflict goes to the implementer, and work that does not land fails its task", async () => {
  const run = await testWorkflow(backlog, {
    ...smooth,
    // The first landing is the commit on the task's own branch.
    land: {
      "fix-login": [
        { landed: true },
        { conflict: ["login.ts"] },
        { landed: false, reason: "busy" },
      ],
    },
  });

  expect(run.turnsOf("fix-login.dev")[1]?.prompt).toContain("login.ts");
  expect(run.value).toMatchObject([{ done: false, reason: "not landed: busy" }]);
});

test("an implementer who leaves the branch as it was is sent back, with no review", async () => {
  const exec = { ...smooth.exec, "git diff *": { stdout: "" } };
  const run = await testWorkflow(backlog, { ...smooth, exec });

  expect(run.value).toMatchObject([{ done: false, reason: "the branch has no change" }]);
  expect(run.turnsOf("fix-login.dev")).toHaveLength(2);
  expect(run.turnsOf("fix-login.reviewer")).toEqual([]);
});

test("each task gets a key of its own, of plain letters and digits", () => {
  const tasks = ["Fix the café", "Fix the café!", "--force $(id)", "修复登录"];
  expect(withKeys(tasks).map((task) => task.key)).toEqual([
    "fix-cafe",
    "fix-cafe-2",
    "force-id",
    "task-4",
  ]);
});
