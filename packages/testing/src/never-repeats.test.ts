import { expect, test } from "vitest";
import { playSeed } from "./test-support/replay/play-seed.ts";

// More seeds: SEEDS=5000 npx vitest run never-repeats
// One seed, to look into its failure: SEED=123 npx vitest run never-repeats
const { SEED, SEEDS = 200 } = process.env;
const seeds = SEED ? [Number(SEED)] : Array.from({ length: Number(SEEDS) }, (_, n) => n);
const timeout = 300_000 + seeds.length * 1000;

test("no finished work is done again unless the operator asks", { timeout }, async () => {
  const reached = new Set();
  for (const seed of seeds) {
    const played = await playSeed(seed);
    expect(played.faults, `seed ${seed}\n${played.story}\n`).toEqual([]);
    for (const what of played.reached) reached.add(what);
  }
  if (SEED) return;
  const requests = ["wake", "continue", "redo", "from-stage", "retry", "upgrade", "put back"];
  const edits = ["reword", "add", "drop", "move", "reorder"];
  const endings = ["held", "parked", "failed", "interrupted", "cancelled", "completed"];
  expect([...reached]).toEqual(expect.arrayContaining([...requests, ...edits, ...endings]));
});

test.each([
  ["forgets", "was repeated, with no rewind", ({ at }) => ({ type: "log", message: "", at })],
  ["alters", "was handed", (entry) => ({ ...entry, value: "another value" })],
])("the checks notice a replay that %s a step's result", async (_what, fault, change) => {
  const isResult = ({ type, value }) => type === "step-ended" && typeof value === "string";
  const tamper = (entry) => (isResult(entry) ? change(entry) : entry);
  const found = [];
  for (let seed = 0; seed < 40 && !found.join().includes(fault); seed++)
    found.push(...(await playSeed(seed, tamper)).faults);
  expect(found.join()).toContain(fault);
});
