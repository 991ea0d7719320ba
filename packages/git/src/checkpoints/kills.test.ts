import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { scratchRepository } from "../test-support/scratch-repository.ts";
import type { Tree } from "../tree.ts";
import { restoreCheckpoint } from "./restore.ts";
import { saveCheckpoint } from "./save.ts";

function setUp() {
  const repository = scratchRepository({ "a.txt": "a", "b.txt": "b", ".gitignore": "*.log\n" });
  const work = repository.worktree("topic");
  const { root } = repository;
  const options = { run: { ref: "flow/r1", createdAt: 1 }, branch: "topic", cache: `${root}/c` };
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();

  /** A tree whose `nth` git command is killed once it has done its work. No later one does any. */
  function killedAt(nth: number): Tree {
    const folder = `${root}/bin-${nth}`;
    const script = `#!/bin/sh
      n=1; set -C; until { true > "${folder}/$n"; } 2> /dev/null; do n=$((n + 1)); done
      [ $n -lt ${nth} ] && exec ${real} "$@"
      [ $n -eq ${nth} ] && ${real} "$@"
      kill -9 $$`;
    mkdirSync(folder);
    writeFileSync(`${folder}/git`, script, { mode: 0o755 });
    return { ...work.tree, env: { ...process.env, PATH: folder + delimiter + process.env.PATH } };
  }
  return { repository, work, options, killedAt };
}

const fails = (work: Promise<unknown>) => work.then(() => false, Boolean);

test("killed at each git command of a checkpoint, the next one is whole and nothing else changed", async () => {
  const { repository, work, options, killedAt } = setUp();
  const index = join(work.git("rev-parse", "--absolute-git-dir"), "index");
  const others = () => [readFileSync(index), repository.git("branch", "-av")];
  const before = others();
  work.write({ "new-0": "" });
  await saveCheckpoint(work.tree, options);

  let nth = 0;
  for (let killed = true; killed; ) {
    rmSync(join(work.path, `new-${nth++}`));
    work.write({ "a.txt": `edit ${nth}`, [`new-${nth}`]: "" });
    killed = await fails(saveCheckpoint(killedAt(nth), options));

    const { ref } = await saveCheckpoint(work.tree, options);
    expect(repository.git("diff", "--name-only", "main", ref)).toBe(`a.txt\nnew-${nth}`);
    expect(repository.git("show", `${ref}:a.txt`)).toBe(`edit ${nth}`);
  }
  expect(nth).toBeGreaterThan(9);
  expect(others()).toEqual(before);
  repository.git("fsck", "--strict");
});

test("killed at each git command of a restore, or between two files, the next one finishes it", async () => {
  const { repository, work, options, killedAt } = setUp();
  work.write({ "a.txt": "wanted", "x.log": "ignored" });
  const checkpoint = await saveCheckpoint(work.tree, options);
  const state = () => [
    work.git("status", "--porcelain=2", "--branch"),
    readdirSync(work.path).sort(),
    ["a.txt", "b.txt", "x.log"].map(work.read),
  ];
  const wanted = state();

  async function restoreTwice(first: Tree): Promise<boolean> {
    work.commit({ "a.txt": "bad", "b.txt": "bad", "added/deep": "" });
    work.git("switch", "-q", "--detach");
    work.write({ untracked: "" });
    const again = { ...options, replacing: await saveCheckpoint(work.tree, options) };
    const killed = await fails(restoreCheckpoint(first, checkpoint, again));
    await restoreCheckpoint(work.tree, checkpoint, again);
    expect(state()).toEqual(wanted);
    expect(repository.git("show", `${again.replacing.ref}:b.txt`)).toBe("bad");
    return killed;
  }

  let nth = 1;
  while (await restoreTwice(killedAt(nth))) nth++;
  expect(nth).toBeGreaterThan(8);

  // git runs the filter when it has written a.txt, and holds the lock on its index.
  repository.write({ ".git/info/attributes": "b.txt filter=kill" });
  repository.git("config", "filter.kill.smudge", '[ -z "$KILL" ] || kill -9 0; cat');
  expect(await restoreTwice({ ...work.tree, env: { ...process.env, KILL: "1" } })).toBe(true);
});
