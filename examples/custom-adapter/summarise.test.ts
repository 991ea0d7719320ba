import { execFile } from "node:child_process";
import { cp, mkdtemp, realpath, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { say, shell } from "@awf/scripted-model";
import { expect, onTestFinished, test } from "vitest";
import { setUp } from "./test-support/codex-home.ts";

const fromHere = (path: string) => fileURLToPath(new URL(path, import.meta.url));

test("awf finds the adapter in awf.config.ts, and runs the workflow on it", async () => {
  const root = await realpath(await mkdtemp(join(tmpdir(), "awf-adapter-")));
  onTestFinished(() => rm(root, { recursive: true, force: true, maxRetries: 5 }));
  const answer = shell('wfa result --summary "It holds $(ls *.md)."');
  const { env, close } = await setUp(
    ({ step }) => (step ? say("Done.") : answer),
    join(root, "home"),
  );
  onTestFinished(close);
  const cwd = join(root, "project");
  await cp(fromHere("."), cwd, { recursive: true });
  await symlink(fromHere("../node_modules"), join(cwd, "node_modules"));

  const awf = [fromHere("../../packages/cli/bin/awf.js"), "run", "summarise.ts"];
  const { stdout } = await promisify(execFile)(process.execPath, awf, { cwd, env });

  expect(stdout).toContain("It holds README.md.");
});
