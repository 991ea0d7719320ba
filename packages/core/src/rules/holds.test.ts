import { expect, it } from "vitest";
import type { Command } from "../commands.ts";
import { decide } from "../decide.ts";
import type { Entry } from "../entries.ts";
import { initialState } from "../state.ts";
import { summaryOf } from "../views/summaries.ts";

const MINUTE = 60_000;
const launch = { file: "/w.ts", cwd: "/", args: null, park: true, runRoot: "/my runs" };
const held = { code: "load", why: "It is missing.", next: "awf retry w/1" } as const;
const start = (after: number, early?: true): Command => ({
  type: "start-attempt",
  launch,
  later: { how: "wake", after, early },
});
const died = (of: number): Command => ({ type: "mark-interrupted", of });
const fails = (worker?: string): Command => ({
  type: "fail-wake",
  of: 1,
  reason: "no",
  held,
  worker,
});
const DUE: Command[] = [{ type: "start-attempt", launch }, died(1)];
const CRASHING = [...DUE, ...[1, 2, 3].flatMap((after) => [start(after), died(after + 1)])];

/** A number sets the clock. */
function after(...moves: (Command | number)[]) {
  let [state, now] = [initialState("w/1"), 0];
  const entries: Entry[] = [];
  for (const move of moves) {
    if (typeof move === "number") now = move;
    else {
      const decision = decide(state, move, now);
      entries.push(...decision.entries);
      ({ state } = decision);
    }
  }
  return { ...summaryOf(state), told: entries.filter(({ type }) => type === "held").length };
}

it("holds a run that cannot start, tells of it once, and backs off once for all its wakers", () => {
  expect(after(...DUE, fails(), fails())).toMatchObject({ held, wakeAt: MINUTE, told: 1 });
  const later = [1, 3, 7].flatMap((minutes) => [minutes * MINUTE, fails()]);
  expect(after(...DUE, fails(), ...later)).toMatchObject({
    status: "parked",
    wakeAt: 15 * MINUTE,
    givenUp: undefined,
    told: 1,
  });
});

it("wakes a held run before its time only when asked to", () => {
  expect(after(...DUE, fails(), start(1)).status).toBe("parked");
  expect(after(...DUE, fails(), start(1, true)).status).toBe("running");
  expect(after(...DUE, { type: "cancel" }, start(1, true)).status).toBe("cancelled");
});

it("holds a remote run only once it comes back to a worker that has failed", () => {
  expect(after(...DUE, fails("one"), fails("two"), fails("three"))).toMatchObject({
    wakeAt: 0,
    told: 0,
  });
  expect(after(...DUE, fails("one"), fails("two"), fails("one"))).toMatchObject({ held });
});

it("holds a run at its third crash, and again at each later one", () => {
  const crashing = { code: "crashing", next: "awf retry w/1 --run-root '/my runs'" };
  expect(after(...CRASHING)).toMatchObject({ held: crashing, givenUp: true, wakeAt: MINUTE });
  expect(after(...CRASHING, MINUTE, start(4), died(5))).toMatchObject({
    held: crashing,
    wakeAt: 3 * MINUTE,
    told: 1,
  });
});

it("restarts a crashing run at once after it has made progress", () => {
  const step: Command = { type: "step-ended", attempt: 5, step: "step:push#1" };
  expect(after(...CRASHING, MINUTE, start(4), step, died(5))).toMatchObject({
    status: "interrupted",
    givenUp: undefined,
    wakeAt: MINUTE,
  });
});
