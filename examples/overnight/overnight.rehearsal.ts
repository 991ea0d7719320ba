import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { answer, noAnswer, type Scripts } from "@awf/testing";
import { Review } from "./overnight.ts";

/** T-1 to T-3 ask the lead, T-4 fails, and T-5 is sent back once. It makes real commits. */
export default {
  agents: {
    "dev-*": answer(async (turn) => {
      if (turn.agent === "dev-T-4") return noAnswer.failed("the build is broken");
      const asks = /-[123]$/.test(turn.agent);
      const sent = asks && (await turn.send("lead", "Keep the old API?", { awaitReply: true }));
      const note = sent && sent.kind === "replied" ? sent.text : "Nothing to ask.";
      // While a file named `hold` is in its folder, an agent goes on working.
      if (existsSync(join(turn.cwd, "hold"))) return noAnswer.hang();

      writeFileSync(join(turn.cwd, `round-${turn.n}.md`), note);
      execFileSync("git", ["add", "--all"], { cwd: turn.cwd });
      execFileSync("git", ["commit", "--quiet", "--message", note], { cwd: turn.cwd });
      return "It is committed.";
    }),
    "reviewer-*": answer(Review, ({ agent, n }) => ({
      approved: agent !== "reviewer-T-5" || n > 1,
      notes: "Add a test.",
    })),
  },
} satisfies Scripts;
