import fc from "fast-check";
import { expect, test } from "vitest";
import { scaleOf } from "./scale.ts";

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;

test("a day's wait leaves the two minutes of work around it most of the width", () => {
  const wait = { start: MINUTE, end: MINUTE + DAY };
  const end = wait.end + MINUTE;
  const turns = [
    { start: 0, end: wait.start },
    { start: wait.end, end },
  ];
  const { x, folds } = scaleOf({ start: 0, end }, turns, 1000);
  expect(folds).toEqual([wait]);
  expect([0, wait.start, wait.end, end].map(x).map(Math.round)).toEqual([0, 400, 600, 1000]);
});

test("any run's times keep their order, inside the width, with ticks that do not crowd", () => {
  const time = fc.oneof(fc.nat(50), fc.nat(MINUTE), fc.nat(20 * DAY));
  fc.assert(
    fc.property(fc.array(fc.tuple(time, time)), time, (spans, tail) => {
      const busy = spans.map(([start, length]) => ({ start, end: start + length }));
      const times = [0, ...busy.flatMap(({ start, end }) => [start, end])].sort((a, b) => a - b);
      const { x, ticks } = scaleOf({ start: 0, end: Math.max(...times) + tail }, busy, 1000);
      const steps = (xs: number[]) => xs.slice(1).map((next, index) => next - Number(xs[index]));
      expect(Math.min(...steps([0, ...times.map(x), 1000]))).toBeGreaterThan(-0.01);
      expect(Math.min(...steps(ticks.map(x)))).toBeGreaterThan(80);
    }),
  );
});
