import { answer, type Scripts } from "@awf/testing";
import { Greeting } from "./hello.js";

// Scripts that play the agents: awf run hello.ts --rehearse hello.rehearsal.ts
export default {
  agents: {
    writer: answer(Greeting, async (turn) => {
      const tone = await turn.send("editor", "Formal or warm?", { awaitReply: true });
      const warm = tone.kind === "replied" && tone.text.startsWith("Warm");
      return { text: warm ? "Hello, and welcome!" : "Good day." };
    }),
  },
  messages: {
    editor: (question) => question.reply("Warm, always."),
  },
} satisfies Scripts;
