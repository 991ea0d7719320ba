import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { answer, noAnswer, type Scripts } from "@awf/testing";
import { Review } from "../../packages/cli/templates/backlog.ts";

/** ABC-1 to ABC-3 ask the lead, ABC-4 fails, and ABC-5 is sent back once. The commits are real. */
export default {
  agents: {
    "*.dev": answer(async (turn) => {
      if (turn.agent === "abc-4.dev") return noAnswer.failed("the build is broken");
      const asks = /-[123]\.dev$/.test(turn.agent);
      const sent = asks && (await turn.send("lead", "Keep the old API?", { awaitReply: true }));
      const note = sent && sent.kind === "replied" ? sent.text : "Nothing to ask.";
      // While a file named `hold` is in its folder, an agent goes on working.
      if (existsSync(join(turn.cwd, "hold"))) return noAnswer.hang();

      writeFileSync(join(turn.cwd, `round-${turn.n}.md`), note);
      return "It is written.";
    }),
    "*.reviewer": answer(Review, ({ agent, n }) => ({
      approved: agent !== "abc-5.reviewer" || n > 1,
      notes: "Add a test.",
    })),
  },
} satisfies Scripts;
