import { join } from "node:path";
import { expect, test } from "vitest";
import { ASK, asking, watchedProject } from "../test-support/waiting-runs.ts";

const SECOND = ["run", "../../flow.ts", "--id", "r2", "--rehearse", "../../scripts.ts", "--park"];

test("a subfolder lists its project's runs, until a run there starts a second record", async () => {
  const project = await watchedProject({ ...asking(), "src/deep/a": "", "vendor/.git/HEAD": "" });
  const below = { cwd: join(project.dir, "src", "deep") };
  expect((await project.awf([...ASK, "--park"])).stderr).not.toContain("second record");

  expect(await project.json(["runs"], below)).toMatchObject({ runs: [{ ref: "flow/r1" }] });
  expect(await project.awf(["inbox", "--open"], below)).toMatchObject({
    stdout: expect.stringContaining("Ship?"),
    stderr: expect.stringContaining(`the record of ${project.dir}`),
  });
  expect((await project.json(["runs", "--cwd", "."], below)).runs).toEqual([]);
  expect((await project.json(["runs"], { cwd: join(project.dir, "vendor") })).runs).toEqual([]);

  expect((await project.awf(SECOND, below)).stderr).toContain("starts a second record");
  expect(await project.json(["runs"], below)).toMatchObject({ runs: [{ ref: "flow/r2" }] });
});
