import fc from "fast-check";
import { expect, it } from "vitest";
import { apply } from "../apply.ts";
import type { Entry, EntryBody } from "../entries.ts";
import { initialState } from "../state.ts";
import { play, scripts } from "../test-support/random-runs.ts";
import { addUsage, NO_USAGE, type Usage } from "../values/usage.ts";
import { Timeline } from "./timeline.ts";

const HOURS = 3_600_000;
const DIED = { outcome: "interrupted", reason: "its process died" } as const;
const CANCELLED = { outcome: "cancelled", reason: "cancelled by `awf cancel`" } as const;

function timelineOf(entries: readonly Entry[]): Timeline {
  const timeline = new Timeline();
  for (const entry of entries) timeline.add(entry);
  return timeline;
}

/** Of an attempt that last wrote at 20, and to which others then wrote for hours. */
function spanAfter(...endings: EntryBody[]) {
  const envelope = { id: "1.1", from: "lead", to: "a" };
  return timelineOf([
    { type: "attempt-started", attempt: 1, launch: { file: "w.ts", cwd: "/", args: null }, at: 10 },
    { type: "log", message: "Working.", at: 20 },
    { type: "message", ...envelope, text: "Still there?", via: "command", at: HOURS },
    { type: "question-expired", ...envelope, reason: "timeout", detail: "", at: 2 * HOURS },
    { type: "cancel-requested", at: 3 * HOURS },
    ...endings.map((ending, index) => ({ ...ending, at: (8 + index) * HOURS })),
  ]).attempts[0];
}

const ended = { type: "attempt-ended", attempt: 1 } as const;

it("ends a dead attempt at its last entry or heartbeat, whoever wrote to the run since", () => {
  const noticedAt = 8 * HOURS;
  expect(spanAfter({ ...ended, ending: DIED })).toMatchObject({ endedAt: 20, noticedAt });
  expect(spanAfter({ ...ended, ending: DIED, died: { aliveAt: 15 } })?.endedAt).toBe(20);
  expect(spanAfter({ ...ended, ending: CANCELLED, died: { aliveAt: 90 } })?.endedAt).toBe(90);
  expect(spanAfter({ ...ended, ending: DIED, died: { aliveAt: 9 * HOURS } })?.endedAt).toBe(
    noticedAt,
  );
});

it("keeps the time at which an attempt ended itself, also when its run is cancelled later", () => {
  const parked = { ...ended, ending: { outcome: "parked", reason: "waiting" } } as const;
  expect(spanAfter(parked, { ...ended, ending: CANCELLED })).toEqual({
    attempt: 1,
    startedAt: 10,
    endedAt: 8 * HOURS,
    ending: CANCELLED,
  });
});

it("has operations that add up to the run's usage, with each cut-off turn counted once", () => {
  let cutOff = 0;
  fc.assert(
    fc.property(scripts, (script) => {
      const entries = play(script)
        .flatMap((step) => step.entries)
        .map((entry, index) =>
          entry.type === "turn-ended" && index % 7 === 0
            ? { ...entry, usage: { ...entry.usage, costUsd: undefined, knownCostUsd: 0.125 } }
            : entry,
        );
      const count = (type: Entry["type"]) => entries.filter((it) => it.type === type).length;
      const { usage, knownCostUsd } = entries.reduce(apply, initialState("w/1"));
      expect(timelineOf(entries).operations.reduce<Usage>(addUsage, NO_USAGE)).toEqual(usage);
      expect(usage.unreportedTurns ?? 0).toBe(count("turn-started") - count("turn-ended"));
      expect(knownCostUsd, "what a budget counts").toBe(usage.costUsd ?? usage.knownCostUsd ?? 0);
      cutOff += usage.unreportedTurns ?? 0;
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(cutOff).toBeGreaterThan(0);
});
