import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { here } from "../processes.mjs";
import { project } from "../project.mjs";
import { ms } from "../report.mjs";
import { medians } from "../sampling.mjs";

const TARGET_MS = 10_000;

const SCRIPTS = `import { answer } from "@awf/testing";
import { Review } from "./backlog.ts";

export default {
  args: { task: ["Fix the login", "Add a flag", "Drop the old API"], check: "npm test", onto: "night" },
  agents: {
    "*.dev": answer("Done."),
    "drop-old-api.dev": answer(async (turn) => {
      const sent = await turn.send("lead", "All of it?", { awaitReply: true });
      return sent.kind === "replied" ? sent.text : "Guessed.";
    }),
    "*.reviewer": answer(Review, ({ agent, n }) => ({
      approved: agent !== "add-flag.reviewer" || n > 1,
      notes: "Add a test.",
    })),
  },
  participants: { lead: (event) => event.asks && event.reply("Yes.", { after: "8h" }) },
  check: { "*": { ok: true } },
  exec: { "git for-each-ref *": { stdout: "9b1d3e7" }, "git diff *": { stdout: "+a new line" } },
  land: { "*": { landed: true } },
};
`;

/**
 * The whole command, on three tasks: one goes smoothly, one is sent back, and one asks the lead.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure(context) {
  const awf = project(context.folder);
  copyFileSync(here("../../packages/cli/templates/backlog.ts"), join(awf.cwd, "backlog.ts"));
  writeFileSync(join(awf.cwd, "scripts.ts"), SCRIPTS);
  const command = ["drill", "backlog.ts", "--rehearse", "scripts.ts"];
  const { passes } = JSON.parse(await awf.output([...command, "--json"]));
  const count = Object.values(passes).reduce((sum, some) => sum + some);
  const times = await medians(
    { awf: () => awf.time(command, /has no faults\.$/m) },
    { rounds: 3, warmUp: 0 },
  );
  return [
    {
      measure: `\`awf drill\` of the backlog with three tasks, ${count} passes`,
      awf: ms(times.awf),
      target: "under 10 s",
      met: times.awf < TARGET_MS,
    },
  ];
}
