import { existsSync } from "node:fs";
import { join } from "node:path";
import { WHY_NODE_HAS_NO_SANDBOX } from "@awf/runner/internal";
import { expect, test } from "vitest";
import { harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, scratchProject, workflowFile } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";

const opening = (sandbox: string) =>
  workflowFile(`async run(wf) {
    const worker = await wf.agents.open({ key: "worker", runtime: "claude", sandbox: ${sandbox} });
    return (await worker.run({ prompt: "Go." })).outcome.value;
  }`);

test("an agent whose sandbox cannot be made does not open, and is told why", async () => {
  const project = await harnessProject(
    { claude: inTurns() },
    { "flow.ts": opening('{ write: ["absent"] }') },
  );
  const why = WHY_NODE_HAS_NO_SANDBOX
    ? `it needs Node 22.12 or later, and this is ${process.versions.node}`
    : `\`write\` names ${project.dir}/absent, which does not exist`;

  const { code, stderr } = await project.awf(["run", "flow.ts"]);
  expect(stderr).toContain(`worker cannot have its sandbox: ${why}`);
  expect(code).toBe(1);
  expect(project.requests.claude).toEqual([]);
});

test("a rehearsal checks the form of a sandbox, and makes none", async () => {
  const project = await scratchProject({
    "flow.ts": opening('{ write: ["absent"] }'),
    "misspelt.ts": opening("{ writes: [] }"),
    "box.json": "{}",
    "scripts.ts": `import { answer } from "@awf/testing";
      export default { agents: { worker: answer("Played.") } };`,
  });
  const flags = ["--rehearse", "scripts.ts", "--sandbox", "box.json", "--json"];
  const [played, refused] = await Promise.all([
    project.awf(["run", "flow.ts", ...flags]),
    project.awf(["run", "misspelt.ts", ...flags]),
  ]);

  expect(jsonLines(played.stdout), played.stderr).toMatchObject([{ value: "Played." }]);
  expect(refused.stderr).toContain('The `sandbox` of worker has no option "writes"');
  expect(existsSync(join(project.home, ".awf", "homes"))).toBe(false);
});
