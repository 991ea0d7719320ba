import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { tryToHideFolder } from "./internal.ts";

test("hides a new folder, and writes nothing through a dangling symlink", () => {
  const root = mkdtempSync(join(tmpdir(), "awf-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  tryToHideFolder(join(root, "new"));
  expect(readFileSync(join(root, "new", ".gitignore"), "utf8")).toBe("*\n");

  symlinkSync("target", join(root, ".gitignore"));
  tryToHideFolder(root);
  expect(readdirSync(root)).not.toContain("target");
});
