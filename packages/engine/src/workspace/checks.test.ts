import { appendFileSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, scratchRepository } from "@awf/git/test-support/scratch-repository";
import { answer } from "@awf/testing";
import { describe, expect, test } from "vitest";
import { flow } from "../test-support/flows.ts";

/** One `agent.run` on real commands and git. `edits` has what the agent does in each turn. */
async function checked(cwd, options, edits = [], { spec = {}, ...more } = {}) {
  const a = answer((turn) => {
    edits[turn.failedCheck?.try ?? 0]?.(scratchFolder(turn.cwd));
    return "Done.";
  });
  const run = await flow(
    async (wf) => {
      const agent = await wf.agents.open({ key: "a", runtime: "codex", ...spec });
      const given = typeof options === "function" ? options(wf, agent) : options;
      return (await agent.run({ prompt: "Work.", ...given })).outcome;
    },
    { cwd, agents: { a }, ...more },
  );
  const failures = run.turnsOf("a").flatMap(({ failedCheck }) => failedCheck ?? []);
  return { run, failures, turns: run.turnsOf("a").length, outcome: run.ending.value };
}

const write = (files) => (folder) => folder.write(files);
const remove = (file) => (folder) => rmSync(join(folder.path, file));

function plainFolder() {
  const folder = join(scratchRepository().root, "plain");
  mkdirSync(folder);
  return folder;
}

describe("a command", () => {
  test("runs in the agent's folder with its env, and the outcome has the tree that passed", async () => {
    const repository = scratchRepository({ "app/n": "0" });
    const check = 'echo "want $WANT"; echo "got $(cat n)" >&2; test "$(cat n)" = "$WANT"';
    const spec = { cwd: "app", env: { WANT: "2" } };
    const edits = [write({ n: "1" }), write({ n: "2" })];
    const { outcome, failures } = await checked(repository.path, { check }, edits, { spec });
    expect(failures.map(({ output }) => output.split("\n").sort())).toEqual([["got 1", "want 2"]]);
    expect(repository.git("status", "--short")).toBe("M app/n");
    const tree = repository.git("rev-parse", `${repository.commit()}^{tree}`);
    expect(outcome.check).toEqual({ command: check, tree });
  });

  test("has no tree outside a repository, where mustChange is refused before a turn", async () => {
    const cwd = plainFolder();
    expect((await checked(cwd, { check: ["true"] })).outcome.check).toEqual({ command: "true" });
    const { run, turns } = await checked(cwd, { mustChange: true });
    expect([turns, run.ending.reason]).toEqual([0, expect.stringContaining("not in a repository")]);
  });

  test.each([
    [["no-such-program", "test"], 1],
    ["no-such-program test", 1],
    ["true && ./no-such-script", 1],
    ["no-such-program; code=$?; echo Some advice. >&2; exit $code", 1],
    [["sh", "-c", "no-such-program"], 3],
    ["exit 127", 3],
  ])("%j gets %i turns", async (check, turns) => {
    const found = await checked(plainFolder(), { check });
    expect([found.turns, found.outcome.kind]).toEqual([turns, "blocked"]);
    if (turns === 1) expect(found.outcome.reason).toMatch(/could not run:\n.*no-such-/);
  });

  test("that times out has failed", async () => {
    const check = { command: "echo begun; sleep 60", timeout: "100ms", tries: 1 };
    const { outcome } = await checked(plainFolder(), { check });
    expect(outcome.reason).toMatch(/failed:\n.*timed out/s);
  });

  test("shows the agent the end of a long output, as plain text", async () => {
    const check = { command: "seq 20000; printf '\\033[31mred\\033[0m\\0\\r\\n'; false", tries: 2 };
    const [{ output }] = (await checked(plainFolder(), { check })).failures;
    expect(output).toMatch(/^….*\n20000\nred$/s);
    expect(output).toHaveLength(12_000);
  });
});

describe("a function", () => {
  test("may call wf.exec, which each try runs anew", async () => {
    const cwd = plainFolder();
    const options = (wf) => ({
      async check({ cwd }) {
        const { ok, stderr } = await wf.exec("cat done", { cwd });
        return { ok, output: stderr };
      },
    });
    const { outcome, failures } = await checked(cwd, options, [undefined, write({ done: "" })]);
    expect([outcome.check, failures.length]).toEqual([{ command: "check()" }, 1]);
  });

  const thrower = () => Promise.reject(new Error("expected 2"));
  const sleeper = (wf) => ({ command: () => wf.sleep("nap", "1d"), timeout: "1m", tries: 1 });
  test.each([
    ["throws", () => thrower, 3, "still failed after 3 tries:\nIt threw: expected 2"],
    ["times out", sleeper, 1, "failed:\nIt timed out after 1m."],
    ["gives nothing", () => () => undefined, 1, "could not run:\nIt gave undefined. Return"],
    ["gives true", () => () => true, 1, "It gave true. Return { ok: true }"],
    ["gives a list", () => () => ({ ok: false, output: [] }), 1, "`output` that is not a string"],
    ["misuses wf", (wf) => () => wf.step(), 1, "could not run:\nIt threw: wf.step takes a name"],
    ["closes its agent", (_, agent) => () => agent.close("gave up"), 1, "gave up"],
  ])("that %s gets a clear result", async (_, checkOf, turns, reason) => {
    const found = await checked(plainFolder(), (...given) => ({ check: checkOf(...given) }));
    expect([found.turns, found.outcome.reason]).toEqual([turns, expect.stringContaining(reason)]);
  });
});

describe("mustChange", () => {
  test.each([
    ["a new file", "answered", write({ new: "" })],
    ["a deleted file", "answered", remove("a.txt")],
    ["a commit", "answered", (folder) => folder.commit({ "a.txt": "b" })],
    ["a commit of what was there", "blocked", (folder) => folder.commit()],
    ["an ignored file", "blocked", write({ "x.log": "" })],
    ["the same text again", "blocked", write({ "a.txt": "a" })],
  ])("with %s is %s", async (_, kind, edit) => {
    const repository = scratchRepository({ "a.txt": "a", ".gitignore": "*.log" });
    repository.write({ uncommitted: "from before" });
    const options = { mustChange: true, check: { command: "touch ../ran", tries: 1 } };
    expect((await checked(repository.path, options, [edit])).outcome.kind).toBe(kind);
    expect(existsSync(join(repository.root, "ran"))).toBe(kind === "answered");
  });

  test("does not count what the check wrote", async () => {
    const { path } = scratchRepository({ "app/a": "" });
    const options = { mustChange: true, check: "echo x >> ../report; test -e good" };
    const edits = [write({ bad: "" }), remove("bad"), write({ good: "" })];
    const { outcome, failures } = await checked(path, options, edits, { spec: { cwd: "app" } });
    expect(failures.map(({ noChange }) => noChange)).toEqual([false, true]);
    expect(outcome.kind).toBe("answered");
  });

  test("still counts a file of the agent's that the check rewrote", async () => {
    const options = { mustChange: true, check: "grep -q tidy new || ! echo tidy > new" };
    const found = await checked(scratchRepository().path, options, [write({ new: "messy" })]);
    expect([found.turns, found.outcome.kind]).toEqual([2, "answered"]);
  });

  test("counts the earlier changes of a task that is redone, and nobody else's", async () => {
    const options = { mustChange: true, check: { command: "true", tries: 1 } };
    const redo = (earlier, given = options) =>
      checked(undefined, given, [], { earlier: earlier.run, redo: true });
    const worked = await checked(scratchRepository().path, options, [write({ new: "" })]);
    const again = await redo(worked);
    expect(again.outcome.kind).toBe("answered");
    const other = { ...options, prompt: "Other work." };
    const idle = await redo(again, other);
    expect(idle.outcome.reason).toBe("no file was changed, and `mustChange` is set");
    scratchFolder(idle.run.cwd).write({ byHand: "" });
    expect((await redo(idle, other)).outcome.kind).toBe("blocked");
  });
});

test("in a worktree, a checkpoint has what the check wrote, and a replay runs no check", async () => {
  const repository = scratchRepository();
  const run = await flow(
    async (wf) => {
      const { cwd } = await wf.worktree("task");
      const a = await wf.agents.open({ key: "a", runtime: "codex", cwd });
      const check = () => appendFileSync(join(cwd, "report"), "ran\n") ?? { ok: true };
      const { outcome } = await a.run({ prompt: "Work.", check, mustChange: true });
      await wf.sleep("park", "1h");
      return [wf.attempt, outcome.check.tree, scratchFolder(cwd).read("report")];
    },
    {
      cwd: repository.path,
      park: true,
      agents: { a: [answer(({ cwd }) => scratchFolder(cwd).write({ new: "" }) ?? "Done.")] },
    },
  );
  const [attempt, tree, report] = run.value;
  const filesOf = (id) => repository.git("ls-tree", "--name-only", id).split("\n");
  expect([attempt, filesOf(tree), report]).toEqual([2, ["a.txt", "new"], "ran\n"]);
  const saved = repository.git("for-each-ref", "--format=%(tree)", "refs/awf").split("\n");
  expect(saved.map(filesOf)).toContainEqual(["a.txt", "new", "report"]);
});
