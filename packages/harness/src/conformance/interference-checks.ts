import { assert, expect, onTestFinished } from "vitest";
import { type Bench, type Subject, say, startBench } from "./bench.ts";
import type { Fixture, Reply, Script } from "./fixture.ts";
import { PATIENTLY } from "./person.ts";
import { makeTestHome } from "./test-home.ts";
import { testIf } from "./test-if.ts";
import { complete, NEVER_ABORTED, readTurn, runTurn } from "./turn.ts";

/** Together these exceed the CLIs' default limit on a hook's output. */
const RULES = Array.from({ length: 1500 }, (_, index) => `rule-${index}-🙂`);
/** Starts like JSON, and contains half of a surrogate pair. */
const INSTRUCTIONS = `{ ${RULES.join(" ")} \ud83d End.`;

/** Checks what a CLI does to a turn by itself: compacting, and obeying the user's hooks. */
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

      const attached = bench.paneOf(session);
      if (!attached || !pane?.compact) return;
      await attached.paste(`${pane.compact.command} `);
      await attached.press("Enter");
      await expect.poll(attached.screen, PATIENTLY).toContain(pane.compact.shows);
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

/** With `setUp`, the test gets a home that no other test shares. */
async function benchWith(
  subject: Subject,
  setUp: Fixture["setUp"] | undefined,
  script: Script,
): Promise<Bench> {
  if (!setUp) return startBench(subject, script);
  const own = { harness: subject.harness, fixture: { ...subject.fixture, setUp } };
  if (!subject.panesIn) return startBench(own, script);
  const testHome = await makeTestHome(own.fixture);
  onTestFinished(async () => {
    await testHome.warm?.release();
    await testHome.close();
  });
  return startBench({ ...own, panesIn: () => testHome }, script);
}
