import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { TurnClock } from "../agents/turn-clock.ts";
import { StallWatch } from "../hosting/stall-watch.ts";
import { systemClock } from "./system-clock.ts";

const MINUTE = 60_000;

// Once for the file, since the clock samples on a single timer for the life of the process.
beforeAll(() => void vi.useFakeTimers());
afterAll(() => void vi.useRealTimers());

const pass = (minutes: number) => vi.advanceTimersByTimeAsync(minutes * MINUTE);
/** The date moves on, and no timer fires. */
const sleep = (minutes: number) => vi.setSystemTime(Date.now() + minutes * MINUTE);

test("a turn has the rest of its time after the machine has slept", async () => {
  const onExpiry = vi.fn();
  const turn = new TurnClock(systemClock, Date.now() + 10 * MINUTE, onExpiry);
  await pass(4);
  sleep(480);
  turn.check();
  await pass(5.9);
  expect(onExpiry).not.toHaveBeenCalled();
  await pass(0.2);
  expect(onExpiry).toHaveBeenCalledOnce();
});

test("sleep during a wait for a person is taken off once", async () => {
  const turn = new TurnClock(systemClock, Date.now() + 10 * MINUTE, () => {});
  await turn.stoppedDuring(async () => {
    await pass(3);
    sleep(480);
    await pass(3);
  });
  expect(turn.deadline).toBe(Date.now() + 10 * MINUTE);
  turn.dispose();
});

test("a harness stalls only by the silence that awf was awake for", async () => {
  const watched = new StallWatch(systemClock, 10 * MINUTE).watch(new AbortController().signal);
  await pass(4);
  sleep(480);
  await pass(5.9);
  expect(watched.stall()).toBeUndefined();
  await pass(0.2);
  expect(watched.stall()?.reason).toContain("no sign of life for 10m");
});

test("a timer for a date is not put off by sleep", async () => {
  const fire = vi.fn();
  systemClock.at(Date.now() + 60 * MINUTE, fire);
  sleep(480);
  await pass(0.1);
  expect(fire).toHaveBeenCalledOnce();
});
