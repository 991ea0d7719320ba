import { join } from "node:path";
import { scratchRepository } from "@awf/git/test-support/scratch-repository";
import { expect, test } from "vitest";
import { parseCall } from "../command-line/parse.ts";
import { COMMANDS } from "../command-line/table.ts";
import { planBacklog } from "./plan-backlog.ts";

/** `null` is a CLI that is not installed, and `undefined` one that cannot tell. */
function settings(logins: Record<string, boolean | null | undefined> = { claude: true }) {
  const harnesses = Object.entries(logins).map(([name, login]) => ({
    name,
    detect: async () =>
      login === null
        ? { found: false, install: `get ${name}` }
        : { found: true, version: async () => "1", loggedIn: async () => login },
  }));
  return { harnesses, aliases: { fast: { harness: "codex" } } };
}

const parse = (...words: string[]) => parseCall("do", COMMANDS.do, words).options;
const plan = (cwd: string, words: string[] = [], given = settings()) =>
  planBacklog(parse("Fix it", ...words), cwd, given);
const manifest = (test?: string, more = {}) => JSON.stringify({ scripts: { test }, ...more });
const tested = { "package.json": manifest("vitest") };

test("a task on the command line stays the text that it was", () => {
  const tasks = ["007", "1e3", "true", "- a", "--check is ignored", "$(id) 'a' \"b\"\nc", "-5"];
  expect(parse("--json", ...tasks, "--from", "-", "--", "--detach", "-x")).toEqual({
    json: true,
    from: "-",
    task: [...tasks, "--detach", "-x"],
  });
});

test.each([
  [{ ...tested, "package-lock.json": "" }, "npm test", "npm ci"],
  [{ ...tested, "pnpm-lock.yaml": "" }, "pnpm test", "pnpm i --frozen-lockfile"],
  [{ ...tested, "yarn.lock": "" }, "yarn test", "yarn install --frozen-lockfile"],
  [{ ...tested, "yarn.lock": "", ".yarnrc.yml": "" }, "yarn test", "yarn install --immutable"],
  [{ ...tested, "bun.lock": "" }, "bun run test", "bun install --frozen-lockfile"],
  [{ "package.json": `\uFEFF${manifest("vitest")}` }, "npm test", undefined],
  [{ "package.json": manifest('echo "Error: no test specified" && exit 1') }, undefined, undefined],
  [
    { "package.json": manifest(undefined, { dependencies: { a: "1" } }) },
    undefined,
    "npm install --no-package-lock",
  ],
  [{ "main.py": "" }, undefined, undefined],
])("with %j the check is %j and the set-up %j", async (files, check, setup) => {
  expect((await plan(scratchRepository(files).path)).args).toMatchObject({ check, setup });
});

test("a package of a monorepo has its own tests, or else the root's, and the root's install", async () => {
  const { path } = scratchRepository({
    ...tested,
    "package-lock.json": "",
    "apps/web/package.json": manifest("jest"),
    "apps/api/package.json": manifest(),
  });
  const web = await plan(join(path, "apps/web"));
  expect(web.args).toMatchObject({ check: "npm test", setup: "cd ../.. && npm ci" });
  expect(web.notes[1]).toContain("(from ../../package-lock.json;");
  expect((await plan(join(path, "apps/api"))).args.check).toBe("cd ../.. && npm test");
});

test("a lock file that no worktree will have is not used", async () => {
  const repository = scratchRepository(tested);
  repository.write({ "package-lock.json": "" });
  expect((await plan(repository.path)).args.setup).toBeUndefined();
});

test("flags come before the configuration, and that before the lock file", async () => {
  const { path } = scratchRepository({ ...tested, "package-lock.json": "" });
  const configured = { ...settings(), worktrees: { setup: "make deps" } };
  const left = await plan(path, [], configured);
  expect(left.args.setup).toBeUndefined();
  expect(left.notes[1]).toContain("make deps (from the configuration");
  expect((await plan(path, ["--setup", "x", "--no-check"], configured)).args).toMatchObject({
    setup: "x",
    check: undefined,
  });
  expect((await plan(path, ["--no-setup"])).args.setup).toBeUndefined();
});

test.each([
  [{ claude: true, codex: true }, [], ["claude"], ["codex", "claude"]],
  [{ claude: true, codex: false }, [], ["claude"], ["claude"]],
  [{ claude: null, codex: undefined, pi: true }, [], ["pi"], ["codex", "pi"]],
  [{ claude: true, codex: true }, ["--runtime", "fast"], ["fast"], ["claude", "fast"]],
  [
    { claude: true, codex: true },
    ["--runtime", "codex, claude"],
    ["codex", "claude"],
    ["claude", "codex"],
  ],
  [{ claude: true, codex: true }, ["--reviewer", "claude"], ["claude"], ["claude"]],
])(
  "with the logins %j and %j, %j implements and %j reviews",
  async (logins, words, runtime, reviewer) => {
    const { args } = await plan(scratchRepository().path, words, settings(logins));
    expect(args).toMatchObject({ runtime, reviewer });
  },
);

test("tasks start from --onto, here or on a remote, and a checkout that blocks it is named", async () => {
  const repository = scratchRepository();
  const first = repository.git("rev-parse", "HEAD");
  repository.git("update-ref", "refs/remotes/origin/night", first);
  const second = repository.commit();
  expect((await plan(repository.path, ["--onto", "night"])).args.base).toBe(first);
  expect((await plan(repository.path, ["--onto", "$(id)"])).args.base).toBe(second);
  repository.write({ "a.txt": "edited" });
  expect((await plan(repository.path, ["--onto", "main"])).notes.at(-1)).toContain("uncommitted");
});

test("what would fail every task is refused", async () => {
  const repository = scratchRepository(null);
  const { path, root } = repository;
  await expect(plan(root)).rejects.toThrow("needs a git repository");
  await expect(plan(path)).rejects.toThrow("has no commit");
  repository.commit({ "done.md": "- [x] Fix it" });
  repository.git("update-ref", "refs/remotes/origin/main", "HEAD");
  repository.git("symbolic-ref", "refs/heads/master", "refs/heads/main");
  for (const [words, message] of [
    [["--onto", "a b"], "not a valid branch name"],
    [["--onto=--force"], "not a valid branch name"],
    [["--onto", "@{-1}"], "not a valid branch name"],
    [["--onto", "main/next"], "beside main"],
    [["--onto", "awf"], "clashes with the tasks' own"],
    [["--onto", "origin/main"], "is a remote's branch"],
    [["--onto", "master"], "another name for refs/heads/main"],
    [["--runtime", "clade"], 'has no "clade"'],
    [["--check", "x", "--no-check"], "not both"],
    [["--concurrency", "0"], "whole number"],
    [[" "], "Task 2 is empty"],
  ] as const)
    await expect(plan(path, [...words])).rejects.toThrow(message);
  for (const [words, message] of [
    [[], "Give a task"],
    [["fix", "the", "login"], "3 tasks of one word each"],
    [["--from", join(path, "done.md")], "has only ticked tasks"],
  ] as const)
    await expect(planBacklog(parse(...words), path, settings())).rejects.toThrow(message);
  await expect(plan(path, [], settings({ claude: false, codex: null }))).rejects.toThrow(
    /claude: not logged in\n.*codex: not found; install it: get codex/,
  );
});

test("agents assume with --assume, and under --detach unless --no-assume says otherwise", async () => {
  const { path } = scratchRepository(tested);
  const assumes = async (...words) => (await plan(path, words)).args.assume;
  expect(await assumes()).toBeUndefined();
  expect(await assumes("--assume")).toBe(true);
  expect(await assumes("--detach")).toBe(true);
  expect(await assumes("--detach", "--no-assume")).toBeUndefined();
  await expect(assumes("--assume", "--no-assume")).rejects.toThrow("not both");
});
