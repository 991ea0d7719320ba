import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assert, expect, test } from "vitest";
import { detectCli, findExecutable } from "./index.ts";
import { scratchFolder } from "./test-support/scratch.ts";

const cli = { names: ["tool", "alias"], install: "get tool" };

function folderWith(name: string, script: string, mode = 0o755) {
  const folder = scratchFolder();
  writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode });
  return folder;
}

test("finds the first executable file, past folders and plain files", async () => {
  const withFolder = scratchFolder();
  mkdirSync(join(withFolder, "tool"));
  const first = folderWith("tool", "");
  const PATH = [withFolder, folderWith("tool", "", 0o644), first, folderWith("tool", "")].join(":");
  expect(await findExecutable("tool", { PATH })).toBe(join(first, "tool"));
});

test("names the install command when nothing is found", async () => {
  expect(await detectCli(cli, {})).toEqual({ found: false, install: "get tool" });
});

test("runs the CLI only when asked for its version", async () => {
  const PATH = folderWith("alias", 'read x; : > "$0.ran"; echo "tool 1.20.3-rc.1 (Tool)"');
  const detection = await detectCli(cli, { PATH });
  assert(detection.found);
  expect(existsSync(join(PATH, "alias.ran"))).toBe(false);
  expect(await detection.version()).toBe("1.20.3-rc.1");
  expect(existsSync(join(PATH, "alias.ran"))).toBe(true);
});

test("says why a broken CLI has no version", async () => {
  const detection = await detectCli(cli, { PATH: folderWith("tool", "echo too old >&2; exit 1") });
  assert(detection.found);
  await expect(detection.version()).rejects.toThrow("--version` failed: too old");
});
