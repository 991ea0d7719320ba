import { expect } from "vitest";
import type { Session, TurnEnding } from "../contract.ts";
import { isHarnessError } from "../harness-error.ts";
import { type Subject, say, startBench } from "./bench.ts";
import { testIf } from "./test-if.ts";
import { complete, runTurn } from "./turn.ts";

const LOST = { kind: "failed", sessionLost: true, retryable: false };

export function resumeChecks(subject: Subject): void {
  const resuming = testIf(subject.harness.resumes);

  resuming("resumes from a ref that was recorded before the first prompt", async () => {
    const bench = await startBench(subject, () => say("ok"));
    await complete(await bench.reopen(await bench.open({})), "Begin");
  });

  resuming("a session resumed elsewhere is whole or lost, never silently empty", async () => {
    const bench = await startBench(subject, () => say("ok"));
    const session = await bench.open();
    await complete(session, "first-prompt");
    const resume = session.ref;
    expect(resume.cwd).toBe(bench.cwd);
    await session.release();

    const moved = await tryTurn(bench.open({ resume, cwd: bench.newFolder() }));
    if (moved.kind === "completed") expect(bench.lastRead()).toMatch(/first-prompt.*next-prompt/);
    else expect(moved, `from another folder: ${JSON.stringify(moved)}`).toMatchObject(LOST);

    await bench.wipeHome();
    expect(await tryTurn(bench.open({ resume })), "with its files gone").toMatchObject(LOST);
  });
}

/** A harness may notice a lost session when it opens, or only during the turn. */
async function tryTurn(opening: Promise<Session>): Promise<TurnEnding> {
  const session = await opening.catch((error: unknown) => {
    if (isHarnessError(error)) return error;
    throw error;
  });
  if (isHarnessError(session)) return { kind: "failed", ...session.failure };
  const { ending } = await runTurn(session, "next-prompt");
  await session.release();
  return ending;
}
