import { expect, test } from "vitest";
import { SHORT_SEEDS, simulate } from "./test-support/simulate.ts";
import { followWaits, SEVERAL_WAITS } from "./test-support/waits.ts";

const SEEDS = 1500;

test("many more random conversations keep every promise, and reach the rare cases", async () => {
  const reached = new Set();
  const severalWaits = [];
  for (let seed = SHORT_SEEDS; seed < SEEDS; seed++) {
    const { entries, turns } = await simulate(seed);
    severalWaits.push(...followWaits(entries, turns).reached);
    for (const { type, reason, kind, outcome, ending } of entries) {
      reached
        .add(type)
        .add(type === "question-expired" ? reason : (kind ?? outcome?.kind ?? ending?.outcome));
    }
  }
  const rare = [
    "messages-shown",
    "undelivered",
    "reminder",
    "nudge",
    "resumed",
    "timed-out",
    "failed",
    "recovery",
    "parked",
    "interrupted",
  ];
  const expiries = ["timeout", "released", "cancelled", "no-answer", "dropped"];
  expect([...reached]).toEqual(expect.arrayContaining([...rare, ...expiries]));
  const isSeldom = (what) => severalWaits.filter((other) => other === what).length < 10;
  expect(Object.values(SEVERAL_WAITS).filter(isSeldom)).toEqual([]);
});
