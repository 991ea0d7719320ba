import { answer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import tickets, { Review } from "./tickets.ts";

const dev = answer(async (turn) => {
  const sent = await turn.send("lead", "Keep the old API, or remove it?", {
    awaitReply: true,
    assume: "Keep it",
  });
  return sent.kind === "replied" ? sent.text : "Keep it";
});

test("a confirmed ticket costs nothing more, and an overruled one is done again", async () => {
  const run = await testWorkflow(tickets, {
    args: { ticket: ["ABC-1", "ABC-2"] },
    agents: { "*.dev": dev, "*.reviewer": answer(Review, { approved: true, notes: "" }) },
    participants: {
      lead(event) {
        if (event.kind !== "message") return;
        if (event.from === "ABC-1.dev") return event.confirm({ after: "8h" });
        return event.reply("Remove it", { after: "8h" });
      },
    },
    check: { "*": { ok: true } },
    land: { "ABC-1": [{ landed: true }], "ABC-2": [{ landed: true }] },
    exec: { "git push *": {} },
  });

  expect(run.value).toEqual(["Keep it", "Remove it"]);
  expect(run.turnsOf("ABC-1.reviewer")).toHaveLength(1);
  expect(run.turnsOf("ABC-2.reviewer")).toHaveLength(2);
});
