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

test("a git that overruns, is cancelled or cannot start says which", async () => {
  const { path: cwd } = scratchRepository();
  const slow = (more: object) => git(["60"], { cwd, program: "sleep", ...more });
  await expect(slow({ timeoutMs: 10 })).rejects.toMatchObject({
    message: "git timed out after 0.01s",
    exitCode: undefined,
  });
  for (const signal of [AbortSignal.abort(), AbortSignal.timeout(10)])
    await expect(slow({ signal })).rejects.toThrow("git was cancelled");
  await expect(slow({ program: `${cwd}/none` })).rejects.toThrow("git is not installed");
  await expect(slow({ cwd: `${cwd}/none` })).rejects.toThrow("none is gone");
  await expect(git(["a\0b"], { cwd })).rejects.toThrow("git could not start");
});
