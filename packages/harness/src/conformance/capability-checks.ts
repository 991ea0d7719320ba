import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assert, expect } from "vitest";
import type { Answer } from "../contract.ts";
import { type Subject, say, shell, startBench } from "./bench.ts";
import type { Reply } from "./fixture.ts";
import { testIf } from "./test-if.ts";
import { complete, NEVER_ABORTED, readTurn } from "./turn.ts";

/** The optional members. Each is checked only in a harness that has it. */
export function capabilityChecks(subject: Subject): void {
  const { harness, fixture } = subject;

  testIf(fixture.ask)("raises a question, and settles it once", async () => {
    const question = { text: "Which colour?", options: ["red", "blue"] };
    let asking: Reply | undefined;
    let settled: Promise<void> | undefined;
    const bench = await startBench(subject, async () => {
      const reply = asking;
      asking = undefined;
      // Some question tools return at once, and the model must not finish before its answer.
      if (!reply) await settled;
      return reply ?? say("ok");
    });
    const session = await bench.open();

    async function askAndSettle(answer: Answer): Promise<void> {
      let markSettled = () => {};
      settled = new Promise((resolve) => {
        markSettled = resolve;
      });
      asking = fixture.ask?.(question);
      await complete(session, "Ask", async (event) => {
        if (event.kind !== "question") return;
        expect(event.questions).toEqual([question]);
        expect(await session.answer?.("no-such-id", answer), "an unknown id").toBe(false);
        expect(await session.answer?.(event.id, answer), "the first answer").toBe(true);
        expect(await session.answer?.(event.id, answer), "a second answer").toBe(false);
        markSettled();
      });
    }
    await askAndSettle({ kind: "answers", answers: ["a-shade-of-teal"] });
    expect(bench.lastRead()).toContain("a-shade-of-teal");
    await askAndSettle({ kind: "decline", message: "nobody-is-there" });
    expect(bench.lastRead()).toContain("nobody-is-there");
  });

  testIf(harness.steers)("puts the operator's words into the turn under way", async () => {
    const bench = await startBench(subject, () =>
      bench.requests.length === 1 ? shell("until [ -e go ]; do sleep 0.05; done") : say("ok"),
    );
    const session = await bench.open();
    await complete(session, "Work", async (event) => {
      if (event.kind !== "tool") return;
      expect(await session.steer?.("steering-words")).toBe(true);
      writeFileSync(join(bench.cwd, "go"), "");
    });
    expect(bench.lastRead()).toContain("steering-words");
    expect(await session.steer?.("Too late")).toBe(false);
  });

  testIf(harness.fork)("forks a session, and leaves the original as it was", async () => {
    const bench = await startBench(subject, () => say("ok"));
    const original = await bench.open();
    const { usage } = await complete(original, "shared-prompt");
    const copy = await harness.fork?.(original.ref, bench.options());
    assert(copy);
    const forked = await complete(copy, "forked-prompt");
    expect(bench.lastRead()).toContain("shared-prompt");
    expect(forked.usage.outputTokens).toBe(usage.outputTokens);
    expect(copy.ref.id).not.toBe(original.ref.id);

    await complete(original, "Go on");
    expect(bench.lastRead()).toContain("shared-prompt");
    expect(bench.lastRead()).not.toContain("forked-prompt");
  });

  // awf compacts headless, whatever the placement.
  const compacting = fixture.compacts ? "compacts the conversation" : "does not claim to compact";
  testIf(!subject.panesIn)(compacting, async () => {
    // A harness may keep the latest messages, so a long reply comes after the one that must go.
    const replies = [say("early-reply"), say("A long reply. ".repeat(10_000))];
    const bench = await startBench(subject, () => replies.shift() ?? say("ok"));
    const session = await bench.open();
    expect(session.compact !== undefined, "`compacts` in the fixture").toBe(
      fixture.compacts === true,
    );
    if (!session.compact) return;
    await complete(session, "One");
    await complete(session, "Two");
    const { ending } = await readTurn(session.compact(undefined, NEVER_ABORTED));
    expect(ending).toEqual({ kind: "completed" });
    await complete(session, "Three");
    expect(bench.lastRead().includes("early-reply"), "the first reply is still sent").toBe(false);
  });

  testIf(harness.switches)("resumes on another model, with its conversation", async () => {
    const { otherModel } = fixture;
    assert(otherModel, "The harness switches, so the fixture must name an otherModel.");
    const bench = await startBench(subject, () => say("ok"));
    const session = await bench.open();
    await complete(session, "first-prompt");
    expect(bench.requests.at(-1)?.model).not.toContain(otherModel);
    await complete(await bench.reopen(session, { model: otherModel }), "Go on");
    expect(bench.requests.at(-1)?.model).toContain(otherModel);
    expect(bench.lastRead()).toContain("first-prompt");
  });

  testIf(harness.loadsSkills)("offers a skill to one agent alone", async () => {
    const bench = await startBench(subject, () => say("ok"));
    const name = "fold-paper-cranes";
    const path = join(bench.newFolder(), name);
    mkdirSync(path);
    writeFileSync(join(path, "SKILL.md"), `---\nname: ${name}\ndescription: Origami\n---\nFold.\n`);
    await complete(await bench.open({ skills: [{ name, path }] }), "Begin");
    expect(bench.lastRead().includes(name), "the agent is offered it").toBe(true);
    await complete(await bench.open(), "Begin");
    expect(bench.lastRead().includes(name), "another agent is offered it").toBe(false);
  });
}
