import { dirname, join } from "node:path";
import { WHY_NODE_HAS_NO_SANDBOX } from "@awf/runner/internal";
import { expect, test } from "vitest";
import { harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, scratchProject } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";
import { onSubscription } from "../test-support/usage-limits.ts";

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

test("it says that a key pays when one is set beside a subscription", async () => {
  const project = await onSubscription({ claude: inTurns() });
  const env = { ANTHROPIC_API_KEY: "invented-key" };

  const [alone, text, json] = await Promise.all([
    project.awf(["doctor"]),
    project.awf(["doctor"], { env }),
    project.awf(["doctor", "--json"], { env }),
  ]);
  expect(alone.stdout).toMatch(/✓ claude +\S+ +logged in$/m);
  expect(text.stdout).toMatch(
    /✓ claude .* logged in; ANTHROPIC_API_KEY pays, not your subscription/,
  );
  expect(JSON.parse(json.stdout).harnesses).toContainEqual(
    expect.objectContaining({ payer: expect.stringMatching(/^ANTHROPIC_API_KEY pays/) }),
  );
  expect(text.stdout + json.stdout).not.toContain(env.ANTHROPIC_API_KEY);
});

test("it starts a sandbox before it says ready, and gives the cause if that fails", async ({
  skip,
}) => {
  skip(WHY_NODE_HAS_NO_SANDBOX !== undefined, WHY_NODE_HAS_NO_SANDBOX);
  const project = await scratchProject({
    // As a version manager's shim does, it reads a file in the user's home.
    "shims/codex": '#!/bin/sh\ncat "$VERSIONS/current"',
    // It works outside, but cannot listen inside.
    "broken/socat":
      '#!/bin/sh\ncase "$1" in TCP*) exit 1;; esac\nPATH=/usr/bin:/bin exec socat "$@"',
  });
  await project.shell("chmod +x shims/* broken/*; echo 1.2.3 > ~/current");
  const withFirst = async (folder: string) => {
    const env = {
      PATH: `${join(project.dir, folder)}:${project.env.PATH}`,
      VERSIONS: project.home,
    };
    return (await project.awf(["doctor"], { env })).stdout;
  };

  const [shimmed, broken] = await Promise.all([withFirst("shims"), withFirst("broken")]);
  expect(shimmed).toMatch(/✗ sandbox +codex does not start in it: .*current: No such file/);
  expect(broken).toMatch(/✗ sandbox +it does not work: its network proxy .* check that socat runs/);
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
