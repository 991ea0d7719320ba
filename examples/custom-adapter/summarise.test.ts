import { execFile } from "node:child_process";
import { cp, symlink } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { scratchOpencode } from "./test-support/scratch.ts";

const fromHere = (path: string) => fileURLToPath(new URL(path, import.meta.url));

test("awf finds the adapter in awf.config.ts, and runs the workflow on opencode", async () => {
  const { cwd, env } = await scratchOpencode(({ step }) =>
    step === 0 ? shell(`wfa result "{\\"summary\\": \\"It holds $(ls *.md).\\"}"`) : say("Done."),
  );
  await cp(fromHere("."), cwd, { recursive: true });
  await symlink(fromHere("../node_modules"), join(cwd, "node_modules"));

  const awf = [fromHere("../../packages/cli/bin/awf.js"), "run", "summarise.ts"];
  const { stdout } = await promisify(execFile)(process.execPath, awf, { cwd, env });

  expect(stdout).toContain("It holds README.md.");
});
