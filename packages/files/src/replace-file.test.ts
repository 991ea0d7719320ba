import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { replaceFile } from "./internal.ts";

test("replaces a symlink and not its target, and leaves no draft even when it fails", () => {
  const root = mkdtempSync(join(tmpdir(), "awf-files-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  replaceFile(`${root}/target`, "kept");
  symlinkSync("target", `${root}/link`);
  mkdirSync(`${root}/folder`);

  replaceFile(`${root}/link`, "new");
  expect(() => replaceFile(`${root}/folder`, "new")).toThrow(/EISDIR/);

  expect(readFileSync(`${root}/link`, "utf8")).toBe("new");
  expect(readFileSync(`${root}/target`, "utf8")).toBe("kept");
  expect(readdirSync(root).sort()).toEqual(["folder", "link", "target"]);
});
