import { answer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import workflow, { Finding } from "./investigate.ts";

test("a coordinator who takes two days does not use up the ten minutes", async () => {
  const run = await testWorkflow(workflow, {
    agents: {
      investigator: answer(Finding, async (turn) => {
        const sent = await turn.send("coordinator", "Roll back?", { awaitReply: true });
        return { cause: "A deploy.", failures: 3, action: "roll-back", decision: sent.text };
      }),
    },
    participants: { coordinator: (event) => event.asks && event.reply("Yes.", { after: "2d" }) },
  });

  expect(run.value.decision).toBe("Yes.");
});
