import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer, drillWorkflow } from "../index.ts";

const assuming = defineWorkflow({
  meta: { name: "assuming" },
  async run(wf) {
    const { cwd } = await wf.worktree("work");
    const dev = await wf.agents.open({ key: "dev", runtime: "codex", cwd });
    const lead = await wf.participants.connect({ key: "lead" });
    await wf.messages.allow({ from: dev, to: lead, purpose: "Scope.", assume: true });
    await dev.run({ prompt: "Work." });
    await lead.post("Done.");
  },
});

test("a drill leaves a confirmation out, and says what then waits for ever", async () => {
  const ask = async ({ send }) =>
    (await send("lead", "Keep?", { awaitReply: true, assume: "Yes" })).kind;
  const { faults, notes, passes } = await drillWorkflow(assuming, {
    agents: { dev: answer(ask) },
    participants: { lead: (event) => event.asks && event.confirm({ after: "8h" }) },
  });
  expect(faults).toEqual([]);
  expect(passes.unanswered).toBe(1);
  expect(notes).toMatchObject([
    {
      kind: "endless-wait",
      message: expect.stringContaining("dev's assumption"),
      advice: expect.stringContaining("give the route"),
    },
  ]);
});
