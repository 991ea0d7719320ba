import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { PACKAGES, ROOT } from "../../../scripts/packaging/packages.mjs";

/** Call it inside a test. An empty folder that has today's built packages and the test tools. */
export function userProject() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "awf-release-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  mkdirSync(join(dir, "node_modules/@awf"), { recursive: true });
  for (const { name, folder } of PACKAGES)
    symlinkSync(folder, join(dir, "node_modules/@awf", name));
  for (const name of ["@types", "fast-check", "vitest"])
    symlinkSync(join(ROOT, "node_modules", name), join(dir, "node_modules", name));
  return {
    dir,
    /** Runs one of the repository's tools, and rejects with its output if that fails. */
    tool: (name: string, words: string[], folder = ".") =>
      execa(join(ROOT, "node_modules/.bin", name), words, { cwd: join(dir, folder) }),
  };
}
