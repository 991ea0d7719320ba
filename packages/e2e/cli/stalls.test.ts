import { WHY_PI_CANNOT_RUN } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { HARNESSES, harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, workflowFile } from "../test-support/index.ts";

test.for([...HARNESSES, "pi"] as const)(
  "%s fails its turn, and is ended, when its model never answers",
  async (harness, { skip }) => {
    skip(harness === "pi" && WHY_PI_CANNOT_RUN !== undefined, WHY_PI_CANNOT_RUN);
    const project = await harnessProject(
      { [harness]: () => new Promise(() => {}) },
      {
        "awf.config.ts": 'export default { stallTimeout: "3s" };',
        "flow.ts": workflowFile(`async run(wf) {
          const agent = await wf.agents.open({ key: "a", runtime: "${harness}", retry: false });
          return (await agent.run({ prompt: "Go." })).outcome;
        }`),
      },
    );
    const { stdout, stderr } = await project.awf(["run", "flow.ts", "--json"]);
    const reason = expect.stringContaining("no sign of life for 3s");
    expect(jsonLines(stdout), stderr).toMatchObject([
      { value: { kind: "failed", retryable: true, reason } },
    ]);
    expect(project.harnessProcesses()).toEqual([]);
  },
);
