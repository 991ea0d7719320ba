import { expect, test } from "vitest";
import { harnessProject } from "../test-support/harnesses.ts";
import { workflowFile } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";

test("logs --agent shows that agent's prompt, commands and words, and no other's", async () => {
  const flow = workflowFile(`async run(wf) {
    for (const [key, runtime] of [["writer", "codex"], ["editor", "claude"]])
      await (await wf.agents.open({ key, runtime })).run({ prompt: \`Task of \${key}.\` });
  },`);
  const project = await harnessProject(
    { codex: inTurns(["wfa result written"]), claude: inTurns(["wfa result edited"]) },
    { "flow.ts": flow },
  );
  expect((await project.awf(["run", "flow.ts", "--id", "r1"])).code).toBe(0);

  const { stdout } = await project.awf(["logs", "r1", "--agent", "writer"]);
  expect(stdout).toMatch(/Task of writer[^$]*writer runs:\n.*wfa result written[^$]*End of turn 1/);
  expect(stdout).not.toMatch(/edit/);
  expect(await project.awf(["logs", "r1", "--agent", "nobody"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Its agents: writer, editor"),
  });
});
