import fc from "fast-check";
import { expect, test } from "vitest";
import { coordinatedProject } from "../test-support/coordinated.ts";
import { jsonLines } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";

const IDS = ["a", "b", "c", "d", "e"];

/** How each life of the reader ends. */
const FATES = fc.sample(
  fc.record({
    /** If `awf inbox` is killed: after this many milliseconds. */
    killedAfter: fc.option(fc.noBias(fc.integer({ min: 0, max: 600 })), { freq: 2 }),
    /** How many of the items that it printed are handled. */
    handles: fc.noBias(fc.integer({ min: 1, max: 8 })),
    savesCursor: fc.constantFrom(true, true, false),
  }),
  { seed: 7, numRuns: 2000 },
);

test("a reader restarted at random sees every item of five concurrent runs, in order", async () => {
  const report = (words: string) => `for word in ${words}; do wfa send lead $word; done`;
  const project = await coordinatedProject(
    "codex",
    inTurns(
      [`${report("one two three")}; wfa send --await-reply lead 'More?'`],
      [`${report("four five")}; wfa result --verdict done`],
    ),
  );
  const runs = IDS.map((id) => project.start(["run", "triage.ts", "--id", id]));

  const handled = [];
  const questions = new Map();
  const ended = new Set();
  let saved: string[] = [];
  for (const { killedAfter, handles, savesCursor } of FATES) {
    const reader = project.start(["inbox", "--json", "--wait", "1m", ...saved]);
    const killing =
      killedAfter === null ? undefined : setTimeout(() => reader.kill("SIGKILL"), killedAfter);
    const { code, stdout } = await reader.finished;
    clearTimeout(killing);
    expect([0, null], stdout).toContain(code);

    const batch = jsonLines(stdout.slice(0, stdout.lastIndexOf("\n") + 1)).slice(0, handles);
    for (const item of batch) {
      handled.push(item);
      if (item.kind === "ended") ended.add(item.ref);
      if (!item.asks || questions.has(item.ref)) continue;
      questions.set(item.ref, item);
      // No run is answered until all five have asked, so they are certain to overlap.
      if (questions.size < IDS.length) continue;
      for (const { ref, from, id } of questions.values()) {
        project.start(["reply", ref, from, "--to", id, "Yes"]);
      }
    }
    if (savesCursor && batch.length > 0) saved = ["--after", batch.at(-1).cursor];
    if (ended.size === IDS.length) break;
  }

  for (const run of runs) expect(await run.finished).toMatchObject({ code: 0 });
  const firstSights = [...new Map(handled.map((item) => [item.cursor, item])).values()];
  expect(handled.length).toBeGreaterThan(firstSights.length);
  expect(firstSights).toEqual(await project.inbox());
  for (const id of IDS) {
    const story = firstSights
      .filter(({ ref }) => ref === `triage/${id}`)
      .map((item) => item.text ?? item.answer ?? item.state ?? item.outcome);
    expect(story.join(" ")).toBe("opened one two three More? Yes four five closed completed");
  }
});
