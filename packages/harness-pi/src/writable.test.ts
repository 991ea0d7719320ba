import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { forbiddenTarget, type Workspace } from "./writable.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "awf-pi-")));
afterAll(() => rmSync(root, { recursive: true }));

const cwd = join(root, "project");
mkdirSync(cwd);
symlinkSync(root, join(cwd, "up"));
symlinkSync("../unmade", join(cwd, "dangling"));
symlinkSync("loop", join(cwd, "loop"));
const workspace: Workspace = {
  cwd,
  env: { HOME: join(root, "home") },
  channel: join(root, "channel"),
  permissions: { level: "workspace", write: [join(root, "granted")], network: false },
};

test.each(["new/file", "..file", "up/project/file", "loop", "../channel/x", "../granted"])(
  "%s may be written unasked",
  (path) => expect(forbiddenTarget(path, workspace)).toBeUndefined(),
);

test.each([
  ["../project-two/file", "project-two/file"],
  ["up/new/file", "new/file"],
  ["dangling", "unmade"],
  ["~/file", "home/file"],
  ["@../file", "file"],
  ["file://$root/file", "file"],
])("%s needs permission", (path, target) => {
  expect(forbiddenTarget(path.replace("$root", root), workspace)).toBe(join(root, target));
});
