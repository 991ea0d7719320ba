import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { project } from "../project.mjs";
import { atMost, figure, megabytes } from "../report.mjs";

/**
 * The peak resident memory of `awf run`, whose one `wf.exec` prints lines as fast as it can.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const awf = project(folder);

  /** @param {number} size */
  async function print(size) {
    const id = `mb${size}`;
    const run = awf.run("printing.ts", { megabytes: size }, { flags: ["--id", id] });
    const command = await run.next();
    await run.succeeds();
    const file = join(awf.cwd, ".awf/runs/printing", id, "commands/1.c1.log");
    const kept = statSync(file).size;
    rmSync(file);
    if (kept !== size * 1024 * 1024) throw new Error(`${kept} bytes reached the command's file.`);
    return command;
  }

  // The first run also compiles the workflow, which takes more memory than the output.
  await print(0);
  const [small, large] = [await print(1), await print(500)];
  return [
    {
      measure: "Peak memory while a command prints 500 MB",
      awf: `${megabytes(large.peakMegabytes)}, at ${figure(500_000 / large.elapsed)} MB a second`,
      beside: `for 1 MB ${megabytes(small.peakMegabytes)}`,
      ...atMost(1.25, large.peakMegabytes / small.peakMegabytes, "that for 1 MB"),
    },
  ];
}
