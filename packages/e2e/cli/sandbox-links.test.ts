import { mkdir, realpath, rename, symlink } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { WHY_NODE_HAS_NO_SANDBOX } from "@awf/runner/internal";
import { expect, test } from "vitest";
import { harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, workflowFile } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";

const MODULES = fileURLToPath(new URL("../../../node_modules", import.meta.url));
const PROGRAMS = {
  claude: "@anthropic-ai/claude-code/bin/claude.exe",
  codex: "@openai/codex/bin/codex.js",
  pi: "@earendil-works/pi-coding-agent/dist/bundle/cli.js",
};

test("each CLI works in a sandbox when it, node and awf's home are behind chains of links", async ({
  skip,
}) => {
  skip(WHY_NODE_HAS_NO_SANDBOX !== undefined, WHY_NODE_HAS_NO_SANDBOX);
  const flow = workflowFile(`async run(wf) {
    return wf.parallel(${JSON.stringify(Object.keys(PROGRAMS))}, async (key) => {
      const agent = await wf.agents.open({ key, runtime: key, sandbox: {} });
      const { outcome } = await agent.run({ prompt: "Go." });
      return outcome.value ?? outcome.reason;
    });
  }`);
  const works = inTurns(["wfa result Started."]);
  const project = await harnessProject(
    { claude: works, codex: works, pi: works },
    { "flow.ts": flow },
  );
  const { home } = project;
  const [bin, hops, temp] = [join(home, "bin"), join(home, "hops"), dirname(project.dir)];
  await rename(bin, join(home, "launchers"));
  await Promise.all([mkdir(bin), mkdir(hops), mkdir(join(home, "state"))]);
  await symlink(hops, join(temp, "current"));
  await symlink(join(home, "state"), join(temp, "state"));
  const chain = async (name: string, program: string) => {
    await symlink(join(temp, name), join(bin, name));
    await symlink(join("current", name), join(temp, name));
    await symlink(relative(hops, await realpath(program)), join(hops, name));
  };
  await chain("node", process.execPath);
  for (const [name, path] of Object.entries(PROGRAMS)) await chain(name, join(MODULES, path));
  const env = { AWF_HOME: join(temp, "state", "awf") };

  const { stdout, stderr } = await project.awf(["run", "flow.ts", "--json"], { env });
  expect(jsonLines(stdout), stderr).toMatchObject([{ value: Array(3).fill("Started.") }]);
});
