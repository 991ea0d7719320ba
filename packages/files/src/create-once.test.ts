import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createOnce } from "./internal.ts";

test("the first content stays, private and with no draft beside it", () => {
  const root = mkdtempSync(join(tmpdir(), "awf-files-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const key = join(root, "home", "key");

  createOnce(key, "first");
  createOnce(key, "second");

  expect(readFileSync(key, "utf8")).toBe("first");
  expect(statSync(key).mode & 0o077).toBe(0);
  expect(readdirSync(dirname(key))).toEqual(["key"]);
});
