import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { leadsInto, realPath } from "./internal.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "awf-files-")));
afterAll(() => rmSync(root, { recursive: true }));
mkdirSync(`${root}/outside/deep`, { recursive: true });
mkdirSync(`${root}/project`);
symlinkSync("../outside/deep", `${root}/project/link`);
symlinkSync("../outside/new.txt", `${root}/project/dangling`);
symlinkSync("loop/deeper", `${root}/project/loop`);

test.for([
  ["project/link", "outside/deep"],
  ["project/link/missing/file", "outside/deep/missing/file"],
  ["project/dangling", "outside/new.txt"],
  ["project/link/../new.txt", "outside/new.txt"],
])("%s leads to %s", ([path, real]) => {
  expect(realPath(`${root}/${path}`)).toBe(`${root}/${real}`);
  expect(leadsInto(`${root}/${path}`, [`${root}/project`])).toBe(false);
});

test("a loop of links ends, where it began", () => {
  expect(leadsInto(`${root}/project/loop/file`, [`${root}/project`])).toBe(true);
});

test("a folder whose name only starts the same is outside", () => {
  expect(leadsInto(`${root}/project-2/file`, [`${root}/project`])).toBe(false);
});
