import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { prepareClaudeHome, prepareCodexHome, say, shell, startScriptedModel } from "./index.ts";

const codexExec = ["exec", "--skip-git-repo-check", "-s", "danger-full-access"];

test.each([
  ["claude", "claude", prepareClaudeHome, ["-p", "--allowedTools", "Bash"]],
  ["codex in code mode", "codex", prepareCodexHome, [...codexExec, "-"]],
  ["codex with function tools", "codex", prepareCodexHome, [...codexExec, "-m", "gpt-5.5", "-"]],
])("one script drives the real %s", async (_, cli, prepareHome, args) => {
  const model = await startScriptedModel(({ step }) =>
    step === 0 ? shell(`echo "sum \\"$((40 + 2))\\""`) : say("All done"),
  );
  const home = await mkdtemp(join(tmpdir(), "scripted-model-"));
  onTestFinished(() => rm(home, { recursive: true, force: true, maxRetries: 5 }));
  onTestFinished(model.close);

  const { stdout } = await execa(
    fileURLToPath(new URL(`../../../node_modules/.bin/${cli}`, import.meta.url)),
    args,
    {
      cwd: home,
      env: { ...(await prepareHome(home, model)), PATH: process.env.PATH },
      extendEnv: false,
      input: "Add them up",
    },
  );

  expect(stdout).toBe("All done");
  expect(model.requests).toMatchObject([
    { prompt: "Add them up", step: 0, toolResults: [] },
    { prompt: "Add them up", step: 1, toolResults: [expect.stringContaining('sum "42"')] },
  ]);
  expect(model.requests[1]?.conversation.filter(({ kind }) => kind === "prompt")).toHaveLength(1);
});
