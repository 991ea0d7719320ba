import { defineWorkflow, ParticipantReply, z } from "@awf/workflow";
import { describe, expect, test } from "vitest";
import { answer, noAnswer, testWorkflow } from "./index.ts";

describe("maxTimers", () => {
  const remind = defineWorkflow({
    meta: { name: "remind" },
    events: { "owner:reply": ParticipantReply },
    async run(wf) {
      const owner = await wf.participants.connect({ key: "owner" });
      for (let day = 1; ; day++) {
        const won = await wf.race("answer", { owner, reminder: "1d" });
        if (won.owner?.text === "Yes.") return day;
        if (won.reminder) await owner.post(`Day ${day}: may I ship?`);
      }
    },
  });
  const posts = (run) => run.inbox.filter(({ kind }) => kind === "post");
  const reply = (text, after) => ({ name: "owner:reply", data: { text }, after });

  test("ends an endless reminder, in a run that can go on", async () => {
    const run = await testWorkflow(remind, { maxTimers: 3 });
    expect(run.ending.outcome).toBe("parked");
    expect(posts(run)).toHaveLength(3);

    const later = await testWorkflow(remind, { earlier: run, wake: true, maxTimers: 1 });
    expect(posts(later)).toHaveLength(4);
  });

  test("counts neither an event nor the timer of a race that is over", async () => {
    const events = [reply("Hm.", "1h"), reply("Yes.", "1d")];
    expect((await testWorkflow(remind, { maxTimers: 0, events })).value).toBe(2);
  });

  test("interrupts a run that does not park", async () => {
    const poll = defineWorkflow({
      meta: { name: "poll" },
      async run(wf) {
        for (;;) wf.log(String(await wf.sleep("pause", "1m")));
      },
    });
    const run = await testWorkflow(poll, { maxTimers: 2 });
    expect(run.ending).toMatchObject({
      outcome: "interrupted",
      reason: expect.stringContaining("maxTimers"),
    });
    expect(run.logs).toHaveLength(2);
  });

  test.each([-1, 1.5, "3"])("is not %j", async (maxTimers) => {
    await expect(testWorkflow(remind, { maxTimers })).rejects.toThrow("a whole number");
  });
});

const consult = defineWorkflow({
  meta: { name: "consult" },
  async run(wf) {
    const dev = await wf.agents.open({ key: "dev", runtime: "codex", instructions: "Be brief." });
    const lead = await wf.agents.open({ key: "lead", runtime: ["claude", "pi"] });
    await wf.messages.allow({ from: dev, to: lead, purpose: "Ask." });
    const { outcome } = await dev.run({ prompt: "Build it.", schema: z.string(), timeout: "1h" });
    return outcome.kind;
  },
});

test("the result has each agent, and every prompt", async () => {
  const dev = answer(z.string(), async (turn) => {
    if (turn.nudge) return "Built.";
    await turn.send("lead", "Which port?", { awaitReply: true });
    return noAnswer.silent();
  });
  const messages = { lead: (question) => question.reply("Port 8080.") };
  const run = await testWorkflow(consult, { agents: { dev }, messages });

  expect(run.agents).toMatchObject([
    { key: "dev", runtime: "codex", instructions: "Be brief." },
    { key: "lead", runtime: ["claude", "pi"] },
  ]);
  const prompts = run.promptsOf("dev");
  expect(prompts.map(({ kind }) => kind)).toEqual(["first", "resumed", "nudge"]);
  expect(prompts[1].text).toContain("Port 8080.");

  expect(prompts[0].text).toMatch(/Be brief\..*Build it\./s);
  expect(run.prompts[1]).toMatchObject({ agent: "lead", n: 1, kind: "first" });
});

test("a refused call has the text that the agent would read", async () => {
  const results = [];
  const dev = answer(z.string(), async (turn) => {
    results.push(await turn.send("nobody", "Hello?"), await turn.tool("deploy"));
    return "Built.";
  });
  await testWorkflow(consult, { agents: { dev } });

  expect(results[0].message).toMatch(/nobody.*lead/s);
  expect(results[1].message).toContain("deploy");
  expect(results[0]).toEqual({ kind: "refused", code: results[0].code });
});

test("a turn's signal outlasts a wait for a reply, and aborts at the timeout", async () => {
  const seen = [];
  const dev = answer(z.string(), async (turn) => {
    turn.signal.addEventListener("abort", () => seen.push("aborted"));
    await turn.send("lead", "Which port?", { awaitReply: true });
    seen.push("replied");
    return noAnswer.hang();
  });
  const messages = { lead: (question) => question.reply("Port 8080.") };
  const run = await testWorkflow(consult, { agents: { dev }, messages });

  expect(run.value).toBe("timed-out");
  expect(seen).toEqual(["replied", "aborted"]);
});
