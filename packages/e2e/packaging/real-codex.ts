import { delimiter, dirname, join } from "node:path";
import { type Script, say, shell } from "@awf/scripted-model";
import { execa } from "execa";
import { expect, inject } from "vitest";
import { type HarnessProject, harnessProject } from "../test-support/harnesses.ts";
import { inTurns } from "../test-support/moves.ts";
import type { EmptyProject } from "./empty-project.ts";

/** Runs programs in `cwd`, with the scripted codex on the path. */
function runnerIn(cwd: string, { env }: HarnessProject) {
  const PATH = [dirname(inject("node")), env.PATH].join(delimiter);
  return execa({ cwd, env: { ...env, PATH }, extendEnv: false, stdin: "ignore" });
}

const installedAwf = ({ cwd }: EmptyProject) => join(cwd, "node_modules/.bin/awf");

/** The result can only come through the `wfa` that the installed `awf` finds. */
export async function expectRunOnCodex(installed: EmptyProject): Promise<void> {
  const project = await harnessProject({ codex: inTurns(["wfa result --text 'Hi from codex'"]) });
  const run = runnerIn(installed.cwd, project);
  const { stdout } = await run`${installedAwf(installed)} run hello.ts -- --runtime codex`;
  expect(stdout).toBe("Hi from codex");
}

const implementsAndReviews: Script = ({ prompt, step }) => {
  if (step > 0) return say("Done.");
  return prompt.includes("approved")
    ? shell(`wfa result '{"approved":true,"notes":""}'`)
    : shell("echo Ahoy > greeting.txt && wfa result done");
};

/** The repository has no packages of its own, so the backlog's imports must come with `awf`. */
export async function expectDoOnCodex(installed: EmptyProject): Promise<void> {
  const project = await harnessProject({ codex: implementsAndReviews }, { "README.md": "Shop\n" });
  const run = runnerIn(project.dir, project);
  await run`git init --quiet --initial-branch main`;
  await run`git add README.md`;
  await run`git -c user.name=test -c user.email=test@example.invalid commit --message First`;

  const flags = ["--check", "test -s greeting.txt", "--runtime", "codex", "--onto", "night"];
  const { stdout } = await run(installedAwf(installed), ["do", "Write a greeting", ...flags]);
  expect(stdout).toMatch(/^write-greeting +landed /m);
  expect(project.prompts("codex")).toHaveLength(2);
  expect((await run`git show night:greeting.txt`).stdout).toBe("Ahoy");
}
