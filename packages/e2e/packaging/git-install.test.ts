import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { beforeAll, describe, inject, test } from "vitest";
import { ROOT } from "../../../scripts/packaging/packages.mjs";
import { emptyProject, expectLightInstall, expectRehearsal } from "./empty-project.ts";
import { expectDoOnCodex, expectRunOnCodex } from "./real-codex.ts";

/** A repository of the files as they are now, committed or not. */
async function snapshot(): Promise<string> {
  const cwd = join(inject("scratch"), "repository");
  const listed = await execa({ cwd: ROOT })`git ls-files -z --cached --others --exclude-standard`;
  for (const file of listed.stdout.split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(cwd, file));
  }
  const git = execa({ cwd, env: { GIT_CONFIG_GLOBAL: "/dev/null" } });
  await git`git init`;
  await git`git add --all`;
  await git`git -c user.name=test -c user.email=test@example.invalid commit --message Snapshot`;
  return cwd;
}

// Each test goes on from the one before, as a user would.
describe("the repository, installed from git with npm", () => {
  const project = emptyProject("git");

  beforeAll(async () => {
    await project.run("npm", ["install", `git+${pathToFileURL(await snapshot())}`]);
  });

  test("takes under 50 MB", () => expectLightInstall(project));
  test("writes hello.ts and rehearses it", () => expectRehearsal(project));
  test("runs it on the real codex", () => expectRunOnCodex(project));
  test("lands a task with awf do", () => expectDoOnCodex(project));
});
