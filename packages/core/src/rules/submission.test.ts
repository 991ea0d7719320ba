import { expect, it } from "vitest";
import type { Command } from "../commands.ts";
import { decide } from "../decide.ts";
import { statusOf, wakeTimeOf } from "../queries/run.ts";
import { initialState } from "../state.ts";

const NOW = 1000;
const launch = { file: "/w.ts", cwd: "/", args: null, park: true };
const wake = (after: number): Command => ({
  type: "start-attempt",
  launch: { ...launch, remote: { worker: "one" } },
  later: { how: "wake", after },
});
const FAILED_IN_BUILD: Command[] = [
  { type: "submit", launch },
  wake(0),
  { type: "end-attempt", attempt: 1, ending: { outcome: "failed", reason: "no", stage: "build" } },
];
const REDO: Command = { type: "submit", launch, later: { how: "redo" }, deadline: 5000 };

/** The decision on the last command. */
function after(...commands: Command[]) {
  let decision = decide(initialState("w/1"), { type: "expire-due" }, NOW);
  for (const command of commands) decision = decide(decision.state, command, NOW);
  return decision;
}

it("makes a submitted run due at once, and refuses to submit it twice", () => {
  expect(wakeTimeOf(after({ type: "submit", launch }).state)).toBe(NOW);
  const twice = after({ type: "submit", launch }, { type: "submit", launch });
  expect(twice.refusal?.code).toBe("taken");
});

it("starts the attempt that was asked for, and keeps the run's worker", () => {
  expect(after(...FAILED_IN_BUILD, REDO).state.start?.launch.remote).toEqual({ worker: "one" });
  expect(after(...FAILED_IN_BUILD, REDO, wake(1)).entries).toMatchObject([
    { type: "attempt-started", attempt: 2, how: "redo", deadline: 5000 },
    { type: "diverged", step: "stage:build/" },
  ]);
});

it("starts it only once, and not after a cancel", () => {
  const died: Command = { type: "mark-interrupted", of: 2 };
  expect(after(...FAILED_IN_BUILD, REDO, wake(1), died, wake(1)).refusal?.code).toBe("taken");
  expect(after(...FAILED_IN_BUILD, REDO, wake(1), died, wake(2)).entries).toMatchObject([
    { how: "wake" },
  ]);
  const cancelled = after(...FAILED_IN_BUILD, REDO, { type: "cancel" }, wake(1));
  expect(cancelled.refusal?.code).toBe("taken");
  expect(statusOf(cancelled.state)).toBe("cancelled");
});

it.each([
  ["nothing", () => [], false],
  [
    "a hook's step",
    (attempt) => [{ type: "step-ended", attempt, step: "aside:/step:log#1" }],
    false,
  ],
  [
    "a new step",
    (attempt) => [{ type: "step-ended", attempt, step: `step:push#${attempt}` }],
    true,
  ],
])("after four crashes that each finished %s, is it woken at once?", (_, work, woken) => {
  const tries = [1, 2, 3, 4].flatMap((attempt): Command[] => [
    wake(attempt - 1),
    ...work(attempt),
    { type: "mark-interrupted", of: attempt },
  ]);
  const { state } = after({ type: "submit", launch }, ...tries);
  expect(wakeTimeOf(state) === NOW).toBe(woken);
});

it("makes a created run due once, and starts its timeout with its first attempt", () => {
  const create: Command = { type: "create", launch, timeoutMs: 50 };
  const { state } = after(create);
  expect(wakeTimeOf(state)).toBe(NOW);
  expect(decide(state, create, NOW).refusal?.code).toBe("taken");
  expect(decide(state, wake(0), 9000).entries).toMatchObject([{ attempt: 1, deadline: 9050 }]);
});
