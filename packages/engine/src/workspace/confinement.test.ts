import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { scratchRepository } from "@awf/git/test-support/scratch-repository";
import { MemoryStore } from "@awf/testing/internal";
import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";
import { realWorkspace } from "../hosting/real-workspace.ts";
import { startAttempt, systemClock } from "../index.ts";

/** Runs attempts of one run. In place of a sandbox, a command gets its agent's key in SANDBOX. */
function project() {
  const repository = scratchRepository({ "out/a": "", "src/a": "" });
  const store = new MemoryStore();
  const host = {
    close: async () => {},
    open: async ({ cwd, sandbox }) => ({
      reach: sandbox && { writable: (sandbox.write ?? []).map((path) => resolve(cwd, path)) },
      runtime: { harness: "any", resumes: true },
      traits: {},
      release: async () => {},
      close: async () => {},
    }),
  };
  const confinement = {
    project: repository.path,
    realPath: (path) => path,
    guarded: async () => [],
    enclose: async ({ agent }) => ({ env: { SANDBOX: agent }, wrap: (it) => it, release() {} }),
  };
  let attempts = 0;
  const attempt = async (run, { hasSandboxes = true } = {}) => {
    const started = await startAttempt({
      workflow: defineWorkflow({ meta: { name: "flow" }, run }),
      id: "test",
      launch: { file: "", cwd: repository.path, args: {} },
      later: attempts++ > 0 ? { how: "continue" } : undefined,
      workspace: realWorkspace(hasSandboxes ? { confinement } : {}),
      ...{ store, host, clock: systemClock },
    });
    return (await started.ended).ending;
  };
  return { ...repository, attempt };
}

const open = (wf, key, cwd, write, env) =>
  wf.agents.open({ key, runtime: "any", cwd, sandbox: { write }, env });
const sandboxIn = async (wf, cwd) => (await wf.exec('printf %s "$SANDBOX"', { cwd })).stdout;

test("a command runs in the sandbox of the agent last opened that may write its checkout", async () => {
  const { attempt, root } = project();
  const ending = await attempt(async (wf) => {
    const [a, b] = [await wf.worktree("a"), await wf.worktree("b")];
    const seen = [];
    const look = async () => {
      const places = [`${wf.cwd}/src`, a.path, `${b.path}/src`, root];
      seen.push(await Promise.all(places.map((cwd) => sandboxIn(wf, cwd))));
    };
    await open(wf, "reader", a.path, []);
    await look();
    await open(wf, "project", ".", ["out"]);
    await look();
    await open(wf, "below", `${a.path}/src`, ["."]);
    await look();
    await open(wf, "across", b.path, [`${a.path}/out`]);
    await look();
    return seen;
  });
  expect(ending).toMatchObject({
    value: [
      ["", "", "", ""],
      ["project", "", "", ""],
      ["project", "below", "", ""],
      ["project", "across", "", ""],
    ],
  });
});

test("a landing that merges a sandboxed agent's work runs its check in that sandbox", async () => {
  const { attempt } = project();
  const ending = await attempt(async (wf) => {
    const [boxed, plain] = [await wf.worktree("boxed"), await wf.worktree("plain")];
    await open(wf, "worker", boxed.path, ["."]);
    await wf.exec("touch agents", { cwd: boxed.path });
    await wf.exec("touch ours", { cwd: plain.path });
    await wf.land(boxed, { onto: "done" });
    const before = await sandboxIn(wf, plain.path);
    return [before, await wf.land(plain, { onto: "done", check: 'test "$SANDBOX" = worker' })];
  });
  expect(ending).toMatchObject({ value: ["", { landed: true }] });
});

test("a worktree is made with no hook or fsmonitor once an agent may write the checkout", async () => {
  const { attempt, git, path, root } = project();
  const marker = join(root, "ran");
  writeFileSync(join(path, "script"), `#!/bin/sh\ntouch ${marker}\n`, { mode: 0o755 });
  symlinkSync("../../script", join(path, ".git/hooks/reference-transaction"));
  git("config", "core.fsmonitor", "./script");
  const ending = await attempt(async (wf) => {
    await open(wf, "worker", ".", ["."]);
    await wf.worktree("a", { copy: ["script"] });
  });
  expect([ending.outcome, existsSync(marker)]).toEqual(["completed", false]);
  git("branch", "mine");
  expect(existsSync(marker)).toBe(true);
});

test("a later attempt that opens no agent keeps the sandbox, and the variables that it lacked", async () => {
  const { attempt } = project();
  await attempt(async (wf) => {
    await open(wf, "worker", ".", ["."], { HOME: undefined, PATH: "/its/own" });
    wf.stop("Enough for now.");
  });
  const run = async (wf) =>
    (await wf.exec('env | grep -o -E "^(HOME|PATH|SANDBOX=.*)" | sort')).stdout;

  expect(await attempt(run, { hasSandboxes: false })).toMatchObject({
    outcome: "failed",
    reason: expect.stringContaining("must run in the sandbox of worker, which cannot be made"),
  });
  expect(await attempt(run)).toMatchObject({ value: "PATH\nSANDBOX=worker\n" });
});
