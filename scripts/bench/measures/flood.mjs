import { statSync } from "node:fs";
import { join } from "node:path";
import { pathWith } from "../launcher.mjs";
import { here } from "../processes.mjs";
import { project } from "../project.mjs";
import { atMost, figure, megabytes } from "../report.mjs";

/**
 * The real claude adapter reads a stand-in's messages and tool results, all in one turn. The peak
 * includes garbage: V8 enlarges its young generation in a long flood, up to a fixed limit.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const awf = project(folder);
  const env = { PATH: pathWith(folder, "claude", [process.execPath, here("flooding-claude.mjs")]) };

  /** @param {number} size */
  async function flood(size) {
    const id = `mb${size}`;
    const run = awf.run("turns.ts", { runtime: "claude" }, { env, flags: ["--id", id] });
    await run.next();
    run.child.send(`${size} MB.`);
    const turn = await run.next();
    await run.stop();
    const kept = statSync(join(awf.cwd, ".awf/runs/turns", id, "transcripts/a.jsonl")).size;
    if (kept < size * 1024 * 1024) throw new Error(`Only ${kept} bytes reached the transcript.`);
    return turn;
  }

  // The first run also compiles the workflow, which takes more memory than the flood.
  await flood(0);
  const [small, large] = [await flood(50), await flood(500)];
  return [
    {
      measure: "Peak memory while a harness prints 500 MB",
      awf: `${megabytes(large.peakMegabytes)}, at ${figure(500_000 / large.elapsed)} MB a second`,
      beside: `for 50 MB ${megabytes(small.peakMegabytes)}`,
      ...atMost(1.25, large.peakMegabytes / small.peakMegabytes, "that for 50 MB"),
    },
  ];
}
