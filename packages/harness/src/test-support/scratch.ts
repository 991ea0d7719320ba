import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "awf-harness-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
