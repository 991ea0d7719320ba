import { answer, type Scripts } from "@awf/testing";
import { Verdict } from "./triage.ts";

export default {
  agents: {
    triager: answer(Verdict, async (turn) => {
      const reply = await turn.send("owner", "It is a one-line fix. How soon?", {
        awaitReply: true,
      });
      const due = reply.kind === "replied" ? reply.text : "unknown";
      return { summary: "The click handler is never attached.", due };
    }),
  },
} satisfies Scripts;
