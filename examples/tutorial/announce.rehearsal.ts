import { answer, type Scripts } from "@awf/testing";
import { Announcement } from "./announce.ts";

export default {
  agents: {
    writer: answer(Announcement, async (turn) => {
      const day = await turn.send("owner", "Which day does 2.0 ship?", { awaitReply: true });
      return { headline: `Version 2.0 ships ${day.kind === "replied" ? day.text : "soon"}!` };
    }),
  },
} satisfies Scripts;
