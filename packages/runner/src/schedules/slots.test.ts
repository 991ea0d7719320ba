import { describe, expect, test } from "vitest";
import { nextMove } from "./next-move.ts";
import { type Schedule, type Slot, withSlot } from "./schedule.ts";
import { checkTiming, latestSlot, slotId } from "./slots.ts";

const at = (time: string) => Date.parse(`${time}Z`);
const MINUTE = 60_000;

/** The ids that a ticker starts, if it looks every seven minutes. */
function ticked(cron: string, tz: string, from: string, to: string): string[] {
  const ids: string[] = [];
  let after = at(from);
  for (let now = after; now <= at(to); now += 7 * MINUTE) {
    const slot = latestSlot({ cron, tz }, after, now);
    if (slot === undefined) continue;
    ids.push(slotId("n", slot));
    after = slot;
  }
  return ids;
}

describe("when the clocks go forward", () => {
  test("a time that does not exist runs once, as the clocks change", () => {
    expect(
      ticked("30 2 * * *", "America/New_York", "2027-03-13T06:00", "2027-03-15T08:00"),
    ).toEqual(["n-20270313T073000Z", "n-20270314T070000Z", "n-20270315T063000Z"]);
  });

  test("an hourly line runs every hour", () => {
    expect(ticked("0 * * * *", "Europe/Berlin", "2027-03-27T23:30", "2027-03-28T02:30")).toEqual([
      "n-20270328T000000Z",
      "n-20270328T010000Z",
      "n-20270328T020000Z",
    ]);
  });
});

describe("when the clocks go back", () => {
  test("a time that comes twice runs once", () => {
    expect(ticked("30 2 * * *", "Europe/Berlin", "2027-10-30T00:00", "2027-11-01T02:00")).toEqual([
      "n-20271030T003000Z",
      "n-20271031T003000Z",
      "n-20271101T013000Z",
    ]);
  });

  test("a ticker that first looks in the repeated hour finds the same slot", () => {
    const timing = { cron: "30 2 * * *", tz: "Europe/Berlin" };
    for (const now of ["2027-10-31T01:10", "2027-10-31T01:40"])
      expect(latestSlot(timing, at("2027-10-01T00:00"), at(now))).toBe(at("2027-10-31T00:30"));
  });

  test("an hourly line runs in both hours, under two ids", () => {
    expect(ticked("0 * * * *", "America/New_York", "2027-11-07T04:30", "2027-11-07T07:30")).toEqual(
      ["n-20271107T050000Z", "n-20271107T060000Z", "n-20271107T070000Z"],
    );
  });
});

test("the latest of millions of missed slots is found", () => {
  const timing = { cron: "* * * * 1 *", tz: "UTC" };
  expect(latestSlot(timing, at("2020-01-01T00:00"), at("2027-12-01T00:00"))).toBe(
    at("2027-01-31T23:59:59"),
  );
});

test.for([
  ["61 * * * *", "UTC", "minute: 61"],
  ["0 2 *", "UTC", "five, six"],
  ["0 0 30 2 *", "UTC", "no time that is still to come"],
  ["0 2 * * *", "Mars/Olympus", "not a time zone"],
] as const)("%s in %s is refused", ([cron, tz, cause]) => {
  expect(() => checkTiming({ cron, tz }, at("2027-01-01T00:00"))).toThrow(cause);
});

describe("a nightly schedule", () => {
  const NIGHT = at("2027-01-02T02:00");
  const NEXT_NIGHT = at("2027-01-03T02:00");
  const nightly = (...slots: Slot[]) =>
    ({
      cron: "0 2 * * *",
      tz: "UTC",
      addedAt: at("2027-01-01T12:00"),
      slots,
    }) as unknown as Schedule;

  test("runs no slot from before it was added, nor one again after the clock is set back", () => {
    const now = at("2027-01-01T13:00");
    expect(nextMove(nightly(), { now, host: "a" })).toEqual({ kind: "wait", until: NIGHT });
    const done = nightly({ at: NIGHT, outcome: "started" });
    expect(nextMove(done, { now, host: "a" })).toEqual({ kind: "wait", until: NEXT_NIGHT });
  });

  test("takes up the claim of a killed ticker, until a later slot is due", () => {
    const slot = { at: NIGHT, outcome: "starting", triedAt: NIGHT } as const;
    const move = (now: number) => nextMove(nightly(slot), { now, host: "a" });
    expect(move(NIGHT + 1000)).toEqual({ kind: "finish", slot });
    expect(move(NIGHT + 300 * MINUTE)).toEqual({ kind: "claim", slot });
    expect(move(NEXT_NIGHT)).toEqual({ kind: "claim", slot: { at: NEXT_NIGHT } });
  });

  test("tries a failed slot after a backoff, but at once after an edit or on another machine", () => {
    const failed = nightly({
      at: NIGHT,
      outcome: "failed",
      failures: { a: { count: 3, at: NIGHT } },
    });
    const now = NIGHT + MINUTE;
    expect(nextMove(failed, { now, host: "a" })).toEqual({
      kind: "wait",
      until: NIGHT + 4 * MINUTE,
    });
    expect(nextMove(failed, { now: NIGHT + 4 * MINUTE, host: "a" }).kind).toBe("claim");
    expect(nextMove(failed, { now, host: "a", editedAt: NIGHT + 1 }).kind).toBe("claim");
    expect(nextMove(failed, { now, host: "b" }).kind).toBe("claim");
  });

  test("remembers its last run through any number of skips", () => {
    const started = { at: 0, outcome: "started", ref: "flow/n" } as const;
    const skips = Array.from(
      { length: 30 },
      (_, i) => ({ at: i + 1, outcome: "skipped" }) as const,
    );
    expect(skips.reduce(withSlot, nightly(started)).slots).toEqual([started, ...skips.slice(-10)]);
  });
});
