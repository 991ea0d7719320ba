import { chmod, rm } from "node:fs/promises";
import { join } from "node:path";
import { watchedProject } from "@awf/e2e/waiting-runs";
import { expect, test } from "vitest";

const WORKFLOW = join(import.meta.dirname, "overnight.ts");
const REHEARSAL = join(import.meta.dirname, "overnight.rehearsal.ts");
const TICKETS = Array.from({ length: 6 }, (_, index) => `abc-${index + 1}`);

/** The example in a repository whose every `git push` is logged, even one with nothing to send. */
async function repository() {
  const project = await watchedProject({
    "count-push": '#!/bin/sh\ncut -d" " -f1 >> "$HOME/pushes"\n',
  });
  await chmod(join(project.dir, "count-push"), 0o700);
  const made = await project.shell(`set -e
    git config --global user.name test && git config --global user.email test@example.com
    git init -q --bare ~/remote && git init -q && git remote add origin ~/remote
    git commit -q --allow-empty -m first && mv count-push .git/hooks/pre-push`);
  expect(made.code, made.stderr).toBe(0);
  return project;
}

test("a failure, three parks and a SIGTERM leave each other ticket pushed once", async () => {
  const project = await repository();
  const start = ["exec", WORKFLOW, "--id", "r1", "--rehearse", REHEARSAL];
  const parkedIn = (attempt) =>
    expect.poll(() => project.json(["runs", "r1"])).toMatchObject({ outcome: "parked", attempt });

  await project.awf([...start, "--park", "--", ...TICKETS.flatMap((id) => ["--task", id])]);
  await parkedIn(1);
  await project.awf(["reply", "r1", "abc-1.dev", "Keep it."]);
  await parkedIn(2);

  const hold = ".awf/worktrees/overnight/r1/abc-2/hold";
  await project.write({ [hold]: "" });
  const turns = async () => (await project.entries("turn-started")).length;
  const before = await turns();
  await project.awf(["reply", "r1", "abc-2.dev", "Drop it."]);
  await expect.poll(turns).toBe(before + 1);
  process.kill((await project.entries("attempt-started")).at(-1).process.pid, "SIGTERM");
  await project.reaches("interrupted");
  await rm(join(project.dir, hold));
  await project.awf(["tick"]);
  await parkedIn(4);

  await project.awf(["reply", "r1", "abc-3.dev", "Keep it."]);
  const { value } = await project.reaches("completed");
  const good = TICKETS.filter((id) => id !== "abc-4").sort();
  expect(value[3]).toEqual({ task: "abc-4", failed: "failed: the build is broken" });
  const pushes = await project.shell("xargs -n1 basename < ~/pushes");
  expect(pushes.stdout.trim().split("\n").sort()).toEqual(good);
  const pushed = await project.shell("git -C ~/remote show awf/overnight/r1/abc-2:round-1.md");
  expect(pushed.stdout).toBe("Drop it.");
});
