import { assert, expect, onTestFinished } from "vitest";
import { type Bench, type Subject, say, startBench } from "./bench.ts";
import type { Fixture, Reply, Script } from "./fixture.ts";
import { PATIENTLY } from "./person.ts";
import { makePlace } from "./place.ts";
import { testIf } from "./test-if.ts";
import { complete, NEVER_ABORTED, readTurn, runTurn } from "./turn.ts";

/** Together they are longer than a CLI lets a hook's output be, unless it is told otherwise. */
const RULES = Array.from({ length: 1500 }, (_, index) => `rule-${index}-🙂`);
/** It starts as JSON does, and ends with half of a surrogate pair. */
const INSTRUCTIONS = `{ ${RULES.join(" ")} \ud83d End.`;

/** What the CLI does to a turn unasked: it compacts the conversation, or obeys the user's hook. */
export function interferenceChecks(subject: Subject): void {
  const { compactsItself, refusesPrompts, pane } = subject.fixture;

  testIf(compactsItself)(
    "repeats the instructions after a compaction, and reports it",
    async () => {
      assert(compactsItself);
      const replies: Reply[] = [];
      const script = () => replies.shift() ?? say("Done");
      const bench = await benchWith(subject, compactsItself.setUp, script);
      const session = await bench.open();
      async function turn(prompt: string) {
        const stream = session.turn(prompt, NEVER_ABORTED, { afterCompaction: INSTRUCTIONS });
        const { ending, text, compacted } = await readTurn(stream);
        expect([ending, text]).toEqual([{ kind: "completed" }, "Done"]);
        const read = bench.lastRead();
        expect(read.includes("\\ud83d"), "half a pair was sent").toBe(false);
        return { compacted, rulesRead: read.match(/rule-\d+-🙂/g)?.length ?? 0 };
      }
      const reminded = { compacted: true, rulesRead: RULES.length };

      expect(await turn("Begin")).toEqual({ compacted: false, rulesRead: 0 });
      replies.push(...compactsItself.replies);
      expect(await turn("Fill the context")).toEqual(reminded);
      expect(await turn("Go on")).toMatchObject({ compacted: false });

      const attended = bench.paneOf(session);
      if (!attended || !pane?.compact) return;
      await attended.paste(`${pane.compact.command} `);
      await attended.press("Enter");
      await expect.poll(attended.screen, PATIENTLY).toContain(pane.compact.shows);
      expect(await turn("Go on again")).toEqual(reminded);
    },
  );

  testIf(refusesPrompts)("a prompt that the user's hook refuses blocks the turn", async () => {
    assert(refusesPrompts);
    const refusals = Object.entries(refusesPrompts.reasons);
    assert(refusals.length > 0, "The fixture's `refusesPrompts.reasons` names no prompt.");
    const bench = await benchWith(subject, refusesPrompts.setUp, () => say("ok"));
    let session = await bench.open();
    for (const [prompt, reason] of refusals) {
      const { ending } = await runTurn(session, prompt);
      expect(ending).toEqual({ kind: "blocked", reason: expect.stringContaining(reason) });
      if (!subject.panesIn) session = await bench.reopen(session);
    }
    expect(bench.requests.length, "requests to the model").toBe(0);
    await complete(session, "accepted-prompt");
    expect(bench.requests.at(-1)?.prompt).toContain("accepted-prompt");
  });
}

/** With `setUp`, the bench is in a home that no other test shares. */
async function benchWith(
  subject: Subject,
  setUp: Fixture["setUp"] | undefined,
  script: Script,
): Promise<Bench> {
  if (!setUp) return startBench(subject, script);
  const own = { harness: subject.harness, fixture: { ...subject.fixture, setUp } };
  if (!subject.panesIn) return startBench(own, script);
  const place = await makePlace(own.fixture);
  onTestFinished(async () => {
    await place.warm?.release();
    await place.close();
  });
  return startBench({ ...own, panesIn: () => place }, script);
}
