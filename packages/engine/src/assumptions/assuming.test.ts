import { answer, testWorkflow } from "@awf/testing";
import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";

const ticket = (terms, inWorktree = true) =>
  defineWorkflow({
    meta: { name: "ticket" },
    async run(wf) {
      const tree = await wf.worktree("work");
      const cwd = inWorktree ? tree.cwd : undefined;
      const dev = await wf.agents.open({ key: "dev", runtime: "claude", cwd });
      const lead = await wf.participants.connect({ key: "lead" });
      await wf.messages.allow({ from: dev, to: lead, purpose: "Scope.", ...terms });
      const { outcome } = await dev.run({ prompt: "Tidy the API." });
      return outcome.answered ? outcome.value : outcome.reason;
    },
  });

const asking = (extra = {}) => ({
  dev: answer(async (turn) => {
    const options = { awaitReply: true, assume: "Keep it", ...extra };
    const sent = await turn.send("lead", "Keep the old API?", options);
    return sent.kind === "refused" ? sent.message : (sent.text ?? sent.kind);
  }),
});
const lead = (act) => ({ lead: (event) => event.kind === "message" && act(event) });

test("an agent goes on after the delay, and a confirmation pays for no turn", async () => {
  const run = await testWorkflow(ticket({ assume: { after: "10m" } }), {
    agents: asking(),
    participants: lead((question) => question.confirm({ after: "8h" })),
  });
  expect(run.value).toBe("assumed");
  const [asked, assumed, answered, ended] = run.inbox.filter((item) => "id" in item);
  expect(asked).toMatchObject({ kind: "message", assume: "Keep it" });
  expect(assumed).toMatchObject({ kind: "assumed", id: asked.id, at: asked.assumeAt });
  expect(Date.parse(assumed.at) - Date.parse(asked.at)).toBe(600_000);
  expect(answered).toMatchObject({ kind: "answered", answer: "Keep it" });
  expect(ended).toMatchObject({ kind: "assumption-ended", outcome: "confirmed" });
  expect(run.promptsOf("dev").map(({ kind }) => kind)).toEqual(["first", "resumed"]);
});

test("an answer within the delay is an ordinary one", async () => {
  const run = await testWorkflow(ticket({ assume: { after: "10m" } }), {
    agents: asking(),
    participants: lead((question) => question.reply("Remove it", { after: "9m" })),
  });
  expect(run.value).toBe("Remove it");
  expect(run.inbox.map(({ kind }) => kind)).not.toContain("assumed");
});

test("the assumption stands once the route's timeout has passed", async () => {
  const run = await testWorkflow(ticket({ assume: true, timeout: "1h" }), { agents: asking() });
  expect(run.value).toBe("assumed");
  expect(run.inbox).toContainEqual(expect.objectContaining({ outcome: "stands" }));
});

test("an agent cannot make its own assumption stand with a timeout", async () => {
  const agents = asking({ timeout: "1s" });
  const run = await testWorkflow(ticket({ assume: true }), { agents });
  expect(run.value).toContain("Leave out --timeout");
});

test("a route without `assume` neither teaches nor takes it", async () => {
  const run = await testWorkflow(ticket({}), { agents: asking() });
  expect(run.value).toContain("Ask without --assume");
  expect(run.promptsOf("dev")[0].text).not.toContain("assume");
});

test("`allow` rejects for an agent outside a worktree", async () => {
  const run = await testWorkflow(ticket({ assume: true }, false), { agents: asking() });
  expect(run.ending.reason).toContain("`assume` needs dev to work in a worktree");
});
