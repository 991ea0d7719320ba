import { expect, test } from "vitest";
import { startRun } from "../../client/src/test-support/project.ts";
import { jsonLines, scratchProject } from "../test-support/index.ts";

test("runs lists the newest 100 and says that there are more, unless it is told --all", async () => {
  const project = await scratchProject();
  const listing = async (...flags) => {
    const [{ runs, more }] = jsonLines((await project.awf(["runs", "--json", ...flags])).stdout);
    return [runs[0].ref, runs.length, more];
  };
  for (let n = 1; n <= 100; n++) await startRun(project.dir, `flow/${n}`);
  expect(await listing()).toEqual(["flow/1", 100, undefined]);

  await startRun(project.dir, "flow/101");
  expect(await listing()).toEqual(["flow/2", 100, true]);
  expect(await listing("--all")).toEqual(["flow/1", 101, undefined]);
  expect((await project.awf(["runs"])).stderr).toContain("--all");
});
