import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, scratchRepository } from "@awf/git/test-support/scratch-repository";
import { answer, noAnswer } from "@awf/testing";
import { expect, test } from "vitest";
import { flow, gate } from "../test-support/flows.ts";

const write = (folder, name) => writeFileSync(join(folder, name), name);

/** An agent whose prompt is the name of the file to write. */
const agents = {
  "*": answer(({ cwd, prompt }) => {
    write(cwd, prompt);
    return "done";
  }),
};

async function turn(wf, key, { path }, prompt) {
  await (await wf.agents.open({ key, runtime: "codex", cwd: path })).run({ prompt });
}

function project() {
  const repository = scratchRepository({ base: "" });
  const cwd = repository.path;
  const folder = (key) => join(cwd, ".awf/worktrees/flow/test", key);
  const refs = () => repository.git("for-each-ref", "--format=%(refname)", "refs/awf").split("\n");
  return {
    cwd,
    folder,
    refs,
    repository,
    files: (key) =>
      readdirSync(folder(key))
        .filter((name) => !["base", ".git"].includes(name))
        .sort(),
    /** The files that each checkpoint has besides the base's. */
    saved: () =>
      refs()
        .map((ref) =>
          repository
            .git("ls-tree", "--name-only", ref)
            .replace(/\n?base\n?/, "")
            .replaceAll("\n", " "),
        )
        .sort(),
  };
}

test("a worktree is saved when it is made, and after each turn, step and command that changed it", async () => {
  const { cwd, saved } = project();
  const run = await flow(
    async (wf) => {
      const tree = await wf.stage("open", () => wf.worktree("w"));
      await turn(wf, "coder", tree, "c");
      await turn(wf, "coder", tree, "c");
      await turn(wf, "failing", tree, "d");
      await wf.exec(["touch", "e"], { cwd: tree.path });
      await wf.step("idle", () => undefined);
      const throwing = () => {
        write(tree.path, "f");
        throw new Error("no");
      };
      await wf.step("throws", throwing).catch(() => undefined);
    },
    {
      cwd,
      agents: {
        ...agents,
        failing: answer(({ cwd }) => {
          write(cwd, "d");
          return noAnswer.blocked("no");
        }),
      },
    },
  );
  expect(run.ending.outcome).toBe("completed");
  expect(saved()).toEqual(["", "c", "c d", "c d e", "c d e f"]);
});

test("a checkpoint that fails is one warning, and the turns stand", async () => {
  const { cwd, repository } = project();
  const run = await flow(
    async (wf) => {
      const tree = await wf.worktree("w");
      repository.git("config", "filter.broken.clean", "false");
      repository.git("config", "filter.broken.required", "true");
      writeFileSync(join(tree.path, ".gitattributes"), "x filter=broken");
      await turn(wf, "coder", tree, "x");
      await turn(wf, "coder", tree, "y");
    },
    { cwd, agents },
  );
  expect(run.ending.outcome).toBe("completed");
  expect(run.turnsOf("coder")).toHaveLength(2);
  expect(run.logs).toEqual([
    { message: expect.stringMatching(/No checkpoint of w could be saved: .*broken/) },
  ]);
});

test("retry --clean restores only the failed item's worktree, to before its first try", async () => {
  const { cwd, files, folder, saved, repository } = project();
  let tries = 0;
  const seen = [];
  const items = (wf) =>
    wf.parallel(
      ["a", "b"],
      async (key) => {
        const tree = await wf.worktree(key);
        await wf.step("look", () => void seen.push(`${key}: ${files(key)}`));
        await turn(wf, key, tree, `try${key === "a" ? 0 : ++tries}`);
        await wf.step("commit", () => scratchFolder(tree.path).commit());
        if (key === "b" && tries < 3) throw new Error("no");
      },
      { settle: true, key: (key) => key, concurrency: 1 },
    );
  const first = await flow(items, { cwd, agents });
  const second = await flow(items, { agents, earlier: first, retry: true });
  write(folder("a"), "mine");
  write(folder("b"), "note");
  await flow(items, { agents, earlier: second, retry: true, clean: true, dryRun: true });
  expect(files("b")).toEqual(["note", "try1", "try2"]);

  await flow(items, { agents, earlier: second, retry: true, clean: true });

  expect(seen).toEqual(["a: ", "b: ", "b: try1", "b: "]);
  expect([files("a"), files("b")]).toEqual([["mine", "try0"], ["try3"]]);
  expect(repository.git("rev-list", "--count", "main..awf/flow/test/b")).toBe("1");
  expect(saved()).toContain("note try1 try2");
});

test("--from-stage --clean keeps what came before the stage, and a worktree that it did not change", async () => {
  const { cwd, files, folder } = project();
  const stages = (name) => async (wf) => {
    const [w, other] = [await wf.worktree("w"), await wf.worktree("other")];
    await wf.stage("one", async () => {
      await turn(wf, "coder", w, "one");
      write(w.path, "outside-any-step");
    });
    await wf.stage("two", () => wf.step("edit", () => write(w.path, name)));
    await wf.stage("three", () =>
      wf.exec(["touch", `${name}-3`], { cwd: w.path }).then(() => other.path),
    );
  };
  const first = await flow(stages("old"), { cwd, agents });
  write(folder("other"), "mine");
  const second = await flow(stages("new"), { earlier: first, fromStage: "two", clean: true });
  expect([files("w"), files("other")]).toEqual([
    ["new", "new-3", "one", "outside-any-step"],
    ["mine"],
  ]);

  const opens = async (wf) => void (await Promise.all([wf.worktree("w"), wf.worktree("other")]));
  await flow(opens, { earlier: second, redo: true, clean: true });
  expect([files("w"), files("other")]).toEqual([[], []]);
});

test("--clean first saves a file that it overwrites, even if git now ignores that", async () => {
  const { cwd, folder, refs, repository } = project();
  const stages = (edit) => async (wf) => {
    const tree = await wf.worktree("w");
    await wf.stage("one", () => turn(wf, "coder", tree, "data"));
    await wf.stage("two", () => wf.step("edit", () => scratchFolder(tree.path).write(edit)));
  };
  const edit = { ".gitignore": "data\nother\n", data: "newer", other: "newer" };
  const earlier = await flow(stages(edit), { cwd, agents });
  await flow(stages({}), { earlier, fromStage: "two", clean: true });
  expect(["data", "other"].map(scratchFolder(folder("w")).read)).toEqual(["data", "newer"]);
  expect(repository.git("grep", "-l", "newer", ...refs(), "--", "data")).toMatch(/:data$/);
});

test("a step that saves a neighbour's unfinished work does not make that worktree its own", async () => {
  const { cwd, files } = project();
  const [written, failed] = [gate(), gate()];
  let fixed = false;
  const run = async (wf) => {
    const trees = { a: await wf.worktree("a"), b: await wf.worktree("b") };
    const fails = async () => {
      await wf.step("wait", async () => {
        failed.release();
        await written.opened;
      });
      await turn(wf, "coder", trees.b, fixed ? "good" : "bad");
      if (!fixed) throw new Error("no");
    };
    const works = () =>
      wf.step("work", async () => {
        await failed.opened;
        write(trees.a.path, "finished");
        written.release();
      });
    await wf.parallel([works, fails], (item) => item(), { settle: true });
  };
  const earlier = await flow(run, { cwd, agents });
  fixed = true;
  await flow(run, { agents, earlier, retry: true, clean: true });
  expect([files("a"), files("b")]).toEqual([["finished"], ["good"]]);
});

test("--clean refuses to undo another item's work in a shared worktree", async () => {
  const { cwd, files } = project();
  const shared = async (wf) => {
    const tree = await wf.worktree("w");
    const options = { key: (key) => key, concurrency: 1 };
    await wf.parallel(["a", "b"], (key) => turn(wf, key, tree, key), options);
  };
  const earlier = await flow(shared, { cwd, agents });
  const retry = (item, scripts) =>
    flow(shared, { agents: scripts, earlier, retry: { items: [item] }, clean: true });
  await expect(retry("a", agents)).rejects.toThrow(
    "--clean would undo work that still counts: turn #1 of b in item b also changed the worktree w.",
  );
  await retry("b", { b: answer("nothing") });
  expect(files("w")).toEqual(["a"]);
});

test("--clean holds for a deleted worktree, and stops the attempt once if the checkpoint is gone", async () => {
  const { cwd, files, folder, refs, repository } = project();
  const stages = (name) => async (wf) => {
    const tree = await wf.worktree("w");
    await wf.stage("one", () => turn(wf, "coder", tree, "one"));
    await wf.stage("two", async () => {
      await turn(wf, "coder", tree, name);
      scratchFolder(tree.path).commit();
      await wf.step("saves", () => undefined);
    });
  };
  const again = { agents, fromStage: "two", clean: true };
  const first = await flow(stages("old"), { cwd, agents });
  rmSync(folder("w"), { recursive: true });
  const second = await flow(stages("new"), { ...again, earlier: first });
  expect(files("w")).toEqual(["new", "one"]);
  expect(repository.git("rev-list", "--count", "main..awf/flow/test/w")).toBe("1");

  for (const ref of refs()) repository.git("update-ref", "-d", ref);
  repository.git("gc", "-q", "--prune=now");
  const third = await flow(stages("last"), { ...again, earlier: second });
  expect(third.ending.reason).toMatch(
    /^The worktree w could not be restored: .* no longer has its checkpoint/,
  );
  await flow(stages("last"), { agents, earlier: third });
  expect(existsSync(join(folder("w"), "last"))).toBe(true);
});

test("`clean` needs something to redo", async () => {
  const earlier = await flow(() => undefined);
  await expect(flow(() => undefined, { earlier, clean: true })).rejects.toThrow(
    "`clean` goes with",
  );
});
