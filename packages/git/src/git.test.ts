import { expect, test } from "vitest";
import { withoutRepositoryVariables } from "./environment.ts";
import { git } from "./git.ts";
import { scratchRepository } from "./test-support/scratch-repository.ts";

test("each variable that git ties to a repository is dropped, and the user's settings stay", () => {
  const names = scratchRepository().git("rev-parse", "--local-env-vars").split("\n");
  const env = Object.fromEntries([...names, "GIT_SSH_COMMAND"].map((name) => [name, "1"]));
  expect(Object.keys(withoutRepositoryVariables(env))).toEqual([
    "GIT_CONFIG_COUNT",
    "GIT_SSH_COMMAND",
  ]);
});

test("a failure has git's exit code and output", async () => {
  const repo = scratchRepository();
  repo.write({ "a.txt": "changed" });
  await expect(git(["diff", "--exit-code"], { cwd: repo.path })).rejects.toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("+changed"),
  });
});

test("neither an editor nor a prompt for a password opens", async () => {
  const repo = scratchRepository();
  const opens = "touch opened; :";
  const env = { ...process.env, GIT_EDITOR: opens, GIT_ASKPASS: "/bin/echo" };
  await git(["config", "--edit"], { cwd: repo.path, env });
  expect(repo.git("status", "--porcelain")).toBe("");
  const input = "protocol=https\nhost=example.com\n";
  await expect(git(["credential", "fill"], { cwd: repo.path, env, input })).rejects.toThrow(
    "terminal prompts disabled",
  );
});
