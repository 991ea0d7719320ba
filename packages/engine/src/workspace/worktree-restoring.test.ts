import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, scratchRepository } from "@awf/git/test-support/scratch-repository";
import { expect, test } from "vitest";
import { editedRun, go, waitForGo } from "../test-support/edits.ts";
import { logOf, script } from "../test-support/worktrees.ts";

const OPTIONS = { copy: [".env", "new.txt"], setup: "cat .env > installed" };
const wake = { wake: true, events: [go] };

/** A run that has worked in a worktree and parked. Woken, it gives the files there. */
async function parked({ inStage = false, commitsAll = false } = {}) {
  const repo = scratchRepository({ "a.txt": "a", "b.txt": "b", ".gitignore": "installed\n" });
  repo.write({ ".env": "secret" });
  const tree = scratchFolder(join(repo.path, ".awf/worktrees/flow/test/w"));
  const code = async (wf) => {
    const open = () => wf.worktree("w", OPTIONS);
    const { path } = await (inStage ? wf.stage("open", open) : open());
    await wf.step("work", () => {
      tree.git("rm", "-q", "b.txt");
      tree.git("commit", "-qm", "work");
      if (!commitsAll) tree.write({ "a.txt": "edited", "new.txt": "new" });
    });
    await waitForGo(wf);
    return readdirSync(path).sort().join(" ");
  };
  const { under } = editedRun();
  expect((await under(code, { cwd: repo.path })).ending.outcome).toBe("parked");
  const remove = () => rmSync(tree.path, { recursive: true });
  return { repo, tree, remove, goOn: (options = wake) => under(code, options) };
}

const WHOLE = ".env .git .gitignore a.txt installed new.txt";

test.each([false, true])("a deleted worktree is restored (from a stage: %s)", async (inStage) => {
  const { repo, tree, remove, goOn } = await parked({ inStage });
  remove();
  repo.write({ "new.txt": "the user's, which must not replace the work" });
  if (inStage) {
    repo.git("worktree", "prune");
    repo.git("branch", "-D", "awf/flow/test/w");
  }
  const run = await goOn();
  expect(run.value).toBe(WHOLE);
  expect(["a.txt", "new.txt", "installed"].map(tree.read)).toEqual(["edited", "new", "secret"]);
  expect(tree.git("log", "-1", "--format=%s%d")).toBe("work (HEAD -> awf/flow/test/w)");
  expect(logOf(run).join()).toContain("w was gone, and has been restored from its last checkpoint");
});

test("without its checkpoint, the run is held until the operator goes on from the branch", async () => {
  const { repo, tree, remove, goOn } = await parked();
  remove();
  for (const ref of repo.git("for-each-ref", "--format=%(refname)", "refs/awf").split("\n"))
    repo.git("update-ref", "-d", ref);
  repo.git("prune", "--expire=now");

  const { held } = (await goOn()).ending;
  expect(held).toMatchObject({ code: "worktree", next: "awf retry flow/test" });
  expect(held.why).toContain(`${tree.path} is gone`);
  expect((await goOn({ wake: true })).ending.held).toEqual(held);
  expect(existsSync(tree.path)).toBe(false);

  const run = await goOn({ retry: true });
  expect(run.value).toBe(".env .git .gitignore a.txt installed");
  expect(logOf(run).join()).toContain("starts again from awf/flow/test/w");
});

test("a restore that is cut off holds the run, and the next try finishes it", async () => {
  const { repo, remove, goOn } = await parked({ inStage: true });
  remove();
  const hook = script(repo.path, ".git/hooks/post-checkout", "kill -9 0");
  expect((await goOn()).ending.held.why).toContain("w could not be restored");
  rmSync(hook);
  expect((await goOn({ wake: true })).value).toBe(WHOLE);
});

test.each([false, true])(
  "later commits on its branch are kept (all committed: %s)",
  async (all) => {
    const { repo, tree, remove, goOn } = await parked({ commitsAll: all });
    tree.git("commit", "-q", "--allow-empty", "-m", "by hand");
    remove();
    await goOn();
    const holder = all ? "awf/flow/test/w" : "awf/flow/test/w-later";
    expect(repo.git("log", "-1", "--format=%s", holder)).toBe("by hand");
    expect(tree.read("a.txt")).toBe(all ? "a" : "edited");
  },
);

test("files that are no longer a worktree are moved aside, never deleted", async () => {
  const { tree, goOn } = await parked();
  rmSync(join(tree.path, ".git"));
  tree.write({ "mine.txt": "mine" });
  expect((await goOn()).value).toBe(WHOLE);
  expect(tree.read("../w+old/mine.txt")).toBe("mine");
});

test("a worktree that neither the code nor a recorded result names stays deleted", async () => {
  const repo = scratchRepository();
  const code = async (wf) => {
    const branch = async (key) => (await wf.worktree(key)).branch;
    await wf.stage("tickets", () => wf.parallel(["t", "u"], branch));
    await wf.stage("next", () => wf.worktree("t-2"));
    await waitForGo(wf);
  };
  const { under } = editedRun();
  await under(code, { cwd: repo.path });
  const folder = join(repo.path, ".awf/worktrees/flow/test");
  rmSync(folder, { recursive: true });
  expect((await under(code, wake)).ending.outcome).toBe("completed");
  expect(readdirSync(folder)).toEqual(["t-2"]);
});
