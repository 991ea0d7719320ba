import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { answer } from "@awf/testing";

export default {
  agents: {
    dev: answer(async (turn) => {
      await turn.send("owner", "May I remove the old API?", { awaitReply: true });
      await writeFile(join(turn.cwd, "rehearsal.txt"), "A script wrote this.\n");
      return "Fixed the TODO in api.ts.";
    }),
  },
};
