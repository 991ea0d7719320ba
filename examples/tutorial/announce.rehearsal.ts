import { answer, type Scripts } from "@awf/testing";

export default {
  agents: {
    writer: answer(async (turn) => {
      const day = await turn.send("owner", "Which day does 2.0 ship?", { awaitReply: true });
      return { headline: `Version 2.0 ships ${day.kind === "replied" ? day.text : "soon"}!` };
    }),
  },
} satisfies Scripts;
