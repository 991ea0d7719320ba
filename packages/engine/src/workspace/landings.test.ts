import { existsSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, scratchRepository } from "@awf/git/test-support/scratch-repository";
import { answer, noAnswer } from "@awf/testing";
import { describe, expect, test } from "vitest";
import { ask, flow } from "../test-support/flows.ts";

/** `dev` works in the worktree `task`, may ask `boss`, and fixes its landing on `main`. */
const landing =
  (options = {}) =>
  async (wf) => {
    const tree = await wf.worktree("task");
    const dev = await wf.agents.open({ key: "dev", runtime: "codex", cwd: tree.cwd });
    const boss = await wf.participants.connect({ key: "boss" });
    await wf.messages.allow({ from: dev, to: boss, purpose: "Ask." });
    await dev.run({ prompt: "Work." });
    return wf.land(tree, { onto: "main", check: "make", fixWith: dev, ...options });
  };
const agents = { dev: answer("Done.") };
const fixesOf = (run) => run.turnsOf("dev").slice(1);
const CONFLICT = { conflict: ["a.ts"] };
const FAILED = { failedCheck: "1 failed" };

describe("on scripts", () => {
  test("a conflict and a failed check each go to `fixWith`", async () => {
    const task = [
      CONFLICT,
      FAILED,
      ({ onto, fixes }) => ({ landed: true, commit: `${onto}${fixes}` }),
    ];
    const run = await flow(landing(), { agents, land: { task } });
    expect(run.value).toEqual({ landed: true, commit: "main2" });
    expect(fixesOf(run).map(({ prompt }) => prompt)).toEqual([
      expect.stringContaining('- "a.ts"'),
      expect.stringContaining("> 1 failed"),
    ]);
  });

  test.each([
    ["three fixes", {}, FAILED, 3, /`make` fails.* 3 turns.*\n1 failed$/],
    ["the check's tries", { check: { command: "make", tries: 2 } }, FAILED, 1, /allows 2 tries/],
    [
      "no `fixWith`",
      { fixWith: undefined },
      CONFLICT,
      0,
      /conflicts with main in a.ts.*No `fixWith`/,
    ],
    ["a refusal", {}, { landed: false, reason: "Dirty." }, 0, /^Dirty.$/],
  ])("it ends at %s", async (_, options, task, fixes, reason) => {
    const run = await flow(landing(options), { agents, land: { task } });
    expect(run.value).toEqual({ landed: false, reason: expect.stringMatching(reason) });
    expect(fixesOf(run)).toHaveLength(fixes);
  });

  test("a fix that is not finished ends it, since a conflict may have no markers", async () => {
    const dev = [answer("Done."), noAnswer.silent()];
    const run = await flow(landing(), { agents: { dev }, land: { task: [CONFLICT] } });
    expect(run.value.reason).toContain("dev did not fix that (unanswered)");
  });

  test.each([
    [undefined, 'Add `land: { "task": { landed: true } }`'],
    [{ task: { landed: false } }, "its script must give"],
    [{ task: [{ landed: true }, { landed: true }] }, 'The landing of "task", call 2'],
  ])("the scripts %j fail the test", async (land, message) => {
    await expect(flow(landing(), { agents, land })).rejects.toThrow(message);
  });

  test.each([
    [{ onto: undefined }, "needs `onto`"],
    [{ fixWith: "dev" }, "must be an agent"],
    [{ check: "" }, "The `check` of wf.land needs a command"],
    [{ message: " " }, "not blank"],
    [{ force: true }, 'no option "force"'],
  ])("the options %j are refused", async (options, message) => {
    expect((await flow(landing(options), { agents })).ending.reason).toContain(message);
  });

  test("only one of this run's worktrees can land, and only once at a time", async () => {
    const onto = "main";
    const stranger = await flow((wf) => wf.land({ path: wf.cwd }, { onto }));
    expect(stranger.ending.reason).toContain("one that wf.worktree gave");
    const twice = async (wf) => {
      const tree = await wf.worktree("task");
      await Promise.all([wf.land(tree, { onto }), wf.land(tree, { onto: "next" })]);
    };
    const run = await flow(twice, { land: { task: { landed: true } } });
    expect(run.ending.reason).toContain("already landing");
  });

  const backlog = async (wf) => {
    const land = async (key) => {
      const result = await wf.land(await wf.worktree(key), { onto: "main" });
      if (!result.landed) throw new Error(result.reason);
    };
    const results = await wf.parallel(["a", "b"], land, { key: (key) => key, settle: true });
    await land("last");
    return results.map(({ ok }) => ok);
  };
  const [YES, NO] = [{ landed: true }, { landed: false, reason: "Dirty." }];

  test("a retry lands the failed item anew, and asks before it repeats a later landing", async () => {
    const earlier = await flow(backlog, { land: { a: [YES], b: [NO], last: [YES] } });
    expect(earlier.value).toEqual([true, false]);
    await expect(flow(backlog, { earlier, retry: true })).rejects.toThrow(
      "landing of last onto main",
    );
    const land = { b: [YES], last: [YES] };
    expect((await flow(backlog, { earlier, retry: { yes: true }, land })).value).toEqual([
      true,
      true,
    ]);
  });

  test("a continue tries again the landing that stopped the run, and no other", async () => {
    const earlier = await flow(backlog, { land: { a: [YES], b: [YES], last: [NO] } });
    expect(earlier.ending).toMatchObject({ outcome: "failed", reason: "Dirty." });
    expect((await flow(backlog, { earlier, land: { last: [YES] } })).value).toEqual([true, true]);
  });
});

describe("on git", () => {
  /** While `dev` edits a.txt, so does someone on `main`. */
  function project() {
    const repo = scratchRepository();
    const work = answer((turn) => {
      scratchFolder(turn.cwd).write({ "a.txt": "mine\n" });
      repo.commit({ "a.txt": "theirs\n" });
      return "Done.";
    });
    const edit = (text) => (turn) => {
      scratchFolder(turn.cwd).write({ "a.txt": text });
      return "Done.";
    };
    return { repo, work, edit };
  }

  test("a fix may park with no lock held, and no check or turn is repeated when the tip has moved", async () => {
    const { repo, work, edit } = project();
    const checked = [];
    const check = ({ cwd }) => {
      checked.push(scratchFolder(cwd).read("a.txt"));
      return { ok: checked.at(-1) === "good\n", output: "not good" };
    };
    const asks = answer((turn) => ask(turn, "boss"));
    const options = { cwd: repo.path, park: true };
    const dev = [work, answer(edit("both\n")), asks];
    const earlier = await flow(landing({ check }), { ...options, agents: { dev } });
    expect(earlier.ending.outcome).toBe("parked");

    const other = async (wf) => {
      const tree = await wf.worktree("other");
      scratchFolder(tree.path).write({ "b.txt": "b\n" });
      return wf.land(tree, { onto: "main" });
    };
    const meanwhile = await flow(other, { id: "other", cwd: repo.path });
    expect([meanwhile.value.landed, meanwhile.logs]).toEqual([true, []]);

    const boss = (item) => item.asks && item.reply("good", { after: "1h" });
    const run = await flow(landing({ check }), {
      ...{ ...options, earlier, wake: true, participants: { boss } },
      agents: { dev: [answer(edit("good\n"))] },
    });
    expect(run.value).toEqual({ landed: true, commit: repo.git("rev-parse", "main") });
    expect(checked).toEqual(["both\n", "good\n"]);
    expect([repo.read("a.txt"), repo.read("b.txt")]).toEqual(["good\n", "b\n"]);
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  test("giving up undoes the merge, and keeps the work and the unfinished resolution", async () => {
    const { repo, work, edit } = project();
    const dirties = answer((turn) => {
      repo.write({ "a.txt": "the user's edit\n" });
      return edit("<<<<<<< HEAD\nhalf\n")(turn);
    });
    const run = await flow(landing(), { cwd: repo.path, agents: { dev: [work, dirties] } });
    expect(run.value.reason).toContain("has uncommitted changes");
    const tree = scratchFolder(run.turnsOf("dev")[0].cwd);
    expect([tree.git("status", "--porcelain"), tree.read("a.txt")]).toEqual(["", "mine\n"]);
    expect(existsSync(join(tree.git("rev-parse", "--absolute-git-dir"), "MERGE_HEAD"))).toBe(false);
    expect(repo.git("log", "--glob=refs/awf", "-m", "-Shalf", "--oneline")).not.toBe("");
  });

  test("a check that cannot run goes to no agent", async () => {
    const { repo, edit } = project();
    const dev = [answer(edit("mine\n"))];
    const run = await flow(landing({ check: "no-such-program" }), {
      cwd: repo.path,
      agents: { dev },
    });
    expect(run.value.reason).toMatch(/check itself is at fault[^$]*no-such-program/);
  });
});
