import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { say } from "@awf/scripted-model";
import { assert, expect, test } from "vitest";
import { claude } from "./index.ts";
import { PLACEMENTS, promptsIn, runTurn, scratchClaude } from "./test-support/scratch-claude.ts";

const LOST = { failure: { sessionLost: true } };

async function setUp() {
  const scratch = await scratchClaude(() => say("ok"));
  const [archive, projects] = [
    join(scratch.root, "archive"),
    join(scratch.home, ".claude/projects"),
  ];
  return {
    ...scratch,
    archive,
    projects,
    cleanUp: () => rmSync(projects, { recursive: true }),
    prompts: () => promptsIn(scratch.model.requests.at(-1)),
  };
}

test.each(PLACEMENTS)(
  "a session that claude has deleted goes on from the copy, %s",
  async (placement) => {
    const { openAt, open, options, root, archive, cleanUp, prompts, seen } = await setUp();
    const first = await openAt(placement, { archive });
    await runTurn(first, "one");
    // With no release, as when awf is killed.
    await expect.poll(() => existsSync(join(archive, `claude-${first.ref.id}.jsonl`))).toBe(true);
    const older = join(root, "older");
    cpSync(archive, older, { recursive: true });
    await runTurn(first, "two");
    await first.release();

    cleanUp();
    const second = await openAt(placement, { archive, resume: first.ref });
    await runTurn(second, "three");
    expect(prompts()).toEqual(["one", "two", "three"]);
    await second.release();

    cleanUp();
    const fork = await claude.fork?.(second.ref, {
      ...options,
      archive: join(root, "of-the-fork"),
    });
    assert(fork);
    await runTurn(fork, "four");
    expect(prompts()).toEqual(["one", "two", "three", "four"]);
    await fork.release();

    cleanUp();
    cpSync(older, archive, { recursive: true });
    await expect(open({ archive, resume: second.ref })).rejects.toMatchObject(LOST);
    expect(seen.warnings).toEqual([expect.stringContaining("lacks its last turn")]);
  },
);

test("in a sandbox's home no symlink is followed, though in the user's own home it is", async () => {
  const { open, options, root, archive, projects, prompts, seen } = await setUp();
  const elsewhere = join(root, "elsewhere");
  const needs = await claude.confinement?.needs(options);
  const env = { ...options.env, ...needs?.env };
  const session = await open();
  await runTurn(session, "one");
  await session.release();
  renameSync(projects, elsewhere);
  symlinkSync(elsewhere, projects);

  const resume = session.ref;
  await (await open({ archive, resume, env })).release();
  expect(existsSync(archive)).toBe(false);
  await (await open({ archive, resume })).release();
  expect(readdirSync(archive)).toHaveLength(1);

  rmSync(elsewhere, { recursive: true });
  mkdirSync(elsewhere);
  await expect(open({ archive, resume, env })).rejects.toMatchObject(LOST);
  expect(readdirSync(elsewhere, { recursive: true }).join()).not.toContain(resume.id);
  expect(seen.warnings).toEqual([expect.stringContaining("is a symlink")]);

  rmSync(projects);
  await runTurn(await open({ archive, resume, env }), "two");
  expect(prompts()).toEqual(["one", "two"]);
});
