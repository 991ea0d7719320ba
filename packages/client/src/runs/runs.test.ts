import { statSync } from "node:fs";
import { expect, it } from "vitest";
import { cancel, describeRun, entries, runs } from "../index.ts";
import { collect, scratchFolder, spawnAttempt, startRun } from "../test-support/project.ts";

it("lists runs oldest first", async () => {
  const cwd = scratchFolder();
  expect(await runs({ cwd })).toEqual([]);
  for (const ref of ["a/1", "a/2", "b/1"]) await startRun(cwd, ref);
  expect(await runs({ cwd, limit: 2 })).toMatchObject([{ ref: "a/2" }, { ref: "b/1" }]);
  expect(await runs({ cwd, workflow: "b" })).toMatchObject([{ ref: "b/1", status: "running" }]);
  await expect(runs({ cwd, limit: -1 })).rejects.toMatchObject({ code: "usage" });
});

it("describes a run while it waits, and after it ends", async () => {
  const cwd = scratchFolder();
  const run = await startRun(cwd, "w/1");
  const usage = { inputTokens: 9, cachedInputTokens: 2, outputTokens: 4, costUsd: 0.5 };
  const session = { id: "s1", cwd };
  await run.ask("which?");
  await run.submit(
    { type: "stage-started", stage: "look" },
    { type: "end-turn", agent: "scout", ending: "completed", heard: true, usage, session },
  );
  expect(await describeRun({ cwd, run: "1" })).toMatchObject({
    ref: "w/1",
    outcome: "running",
    usage,
    stages: [{ stage: "look" }],
    agents: [{ key: "scout", state: "awaiting", session: "s1", usage }],
    questions: [{ id: "1.1", text: "which?" }],
  });
  await run.fail();
  expect(await describeRun({ cwd, run: "1" })).toMatchObject({
    outcome: "failed",
    reason: "threw",
    attempts: [{ attempt: 1, ending: { outcome: "failed" } }],
    questions: [],
  });
});

it("follows a run's entries to the end of its attempt", async () => {
  const cwd = scratchFolder();
  const run = await startRun(cwd, "w/1");
  expect(await collect(entries({ cwd, run: "1" }))).toEqual(await run.store.read("w/1", 0));
  const seen = [];
  for await (const entry of entries({ cwd, run: "1", follow: true })) {
    if (seen.push(entry) === 1) await run.fail();
  }
  expect(seen).toEqual(await run.store.read("w/1", 0));
});

it("waits for a cancelled attempt to end, but not for ever", async () => {
  const cwd = scratchFolder();
  const run = await startRun(cwd, "w/1");
  expect(await cancel({ cwd, run: "1", wait: "1ms" })).toEqual({ ref: "w/1", status: "running" });

  const other = await startRun(cwd, "w/2");
  const cancelling = cancel({ cwd, run: "2" });
  await expect
    .poll(() => other.record.catchUp().then(() => other.record.state.cancelRequested))
    .toBe(true);
  await other.submit({ type: "end-attempt", ending: { outcome: "cancelled", reason: "asked" } });
  expect(await cancelling).toEqual({ ref: "w/2", status: "cancelled" });

  await run.fail();
  await expect(cancel({ cwd, run: "1" })).rejects.toMatchObject({ code: "ended" });
});

it("takes a killed attempt to have lasted until its last heartbeat, though it wrote nothing", async () => {
  const cwd = scratchFolder();
  const attempt = await spawnAttempt(cwd);
  const { record } = await startRun(cwd, "w/1", attempt.process);
  const beatAt = () => Math.round(statSync(attempt.process.socket).mtimeMs);
  await expect.poll(beatAt).toBeGreaterThan(record.state.updatedAt);
  await attempt.kill();

  const endedAt = beatAt();
  expect(await runs({ cwd })).toMatchObject([{ status: "interrupted", interruptedAt: endedAt }]);
  expect((await describeRun({ cwd, run: "1" })).attempts).toMatchObject([{ endedAt }]);
});
