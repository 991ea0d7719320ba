import { shellWords } from "@awf/core/internal";
import { expect, test } from "vitest";
import { harnessProject } from "../test-support/harnesses.ts";
import { heard, inTurns } from "../test-support/moves.ts";

const WORKFLOW = `
  import { defineWorkflow } from "@awf/workflow";

  export default defineWorkflow({
    meta: { name: "pair" },
    async run(wf) {
      const builder = await wf.agents.open({ key: "builder", runtime: "codex" });
      const keeper = await wf.agents.open({ key: "keeper", runtime: "claude", cwd: "ops" });
      await wf.messages.allow({ from: builder, to: keeper, purpose: "Ask about the servers." });
      const { outcome } = await builder.run({ prompt: "Find out which port to use." });
      if (!outcome.answered) return wf.stop(outcome.reason);
      const operations = wf.usage().map(({ agent, cause }) => [agent, cause?.message.from ?? null]);
      return { port: outcome.value, operations };
    },
  });`;

test("a real codex asks a real claude, and finishes with the answer", async () => {
  const project = await harnessProject(
    {
      codex: inTurns(
        ["wfa send --await-reply keeper 'Which port is free?'"],
        [({ prompt }) => `wfa result ${shellWords([heard(prompt)])}`],
      ),
      claude: inTurns(["wfa reply builder < free-port.txt"]),
    },
    { "pair.ts": WORKFLOW, "ops/free-port.txt": "8443\n" },
  );

  const { code, stdout, stderr } = await project.awf(["run", "pair.ts", "--json"]);

  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout).value).toEqual({
    port: "8443",
    operations: [
      ["builder", null],
      ["keeper", "builder"],
    ],
  });
  expect(project.prompts("claude").map(heard)).toEqual(["Which port is free?"]);
  expect(project.harnessProcesses()).toEqual([]);
});
