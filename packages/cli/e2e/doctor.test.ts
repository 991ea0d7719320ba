import { dirname, join } from "node:path";
import { WHY_NODE_HAS_NO_SANDBOX } from "@awf/runner/internal";
import { expect, test } from "vitest";
import { harnessProject, inTurns } from "./test-support/harnesses.ts";
import { jsonLines, scratchProject } from "./test-support/index.ts";

test("it reports a harness that is ready, tmux and the sandbox", async () => {
  const project = await harnessProject({ claude: inTurns() });

  const { code, stdout } = await project.awf(["doctor", "--json"]);
  expect(jsonLines(stdout)).toMatchObject([
    {
      harnesses: expect.arrayContaining([
        expect.objectContaining({ name: "claude", found: true, loggedIn: true }),
      ]),
      warnings: expect.any(Array),
      tmux: { ready: true, version: expect.stringMatching(/\d/) },
      sandbox: { ready: WHY_NODE_HAS_NO_SANDBOX === undefined },
    },
  ]);
  expect(code).toBe(0);
});

test("on a bare machine it says what to install, and exits 1", async () => {
  const project = await scratchProject();
  const env = { PATH: join(dirname(project.dir), "bin") };

  const { code, stdout } = await project.awf(["doctor"], { env });
  expect(stdout).toMatch(/✗ codex +not found; install it: npm install -g @openai\/codex/);
  expect(stdout).toMatch(/✗ tmux +not found/);
  expect(stdout).toMatch(
    WHY_NODE_HAS_NO_SANDBOX
      ? /✗ sandbox +it needs Node 22\.12 or later/
      : /✗ sandbox +bubblewrap, socat, ripgrep, bash not found/,
  );
  expect(code).toBe(1);
});
