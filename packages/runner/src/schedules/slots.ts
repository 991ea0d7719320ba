import { AwfError, messageOf } from "@awf/core";
import { Cron } from "croner";

/** When a schedule's runs start. Each such time is a slot. */
export interface Timing {
  readonly cron: string;
  readonly tz: string;
}

/** Throws `usage` unless it has a slot after `now`. */
export function checkTiming(timing: Timing, now: number): void {
  const { cron, tz } = timing;
  try {
    new Intl.DateTimeFormat("en", { timeZone: tz });
  } catch {
    throw new AwfError(
      "usage",
      `${JSON.stringify(tz)} is not a time zone. Give --tz a name such as Europe/Berlin or UTC.`,
    );
  }
  const wrong = (problem: string) =>
    new AwfError(
      "usage",
      `The cron line ${JSON.stringify(cron)} ${problem}. Write minute, hour, day, month and weekday, in quotes, as in '0 2 * * *'.`,
    );
  let next: number | undefined;
  try {
    next = slotAfter(timing, now);
  } catch (error) {
    throw wrong(`is wrong: ${messageOf(error).replace(/^Cron\w+: |\.$/g, "")}`);
  }
  if (next === undefined) throw wrong("matches no time that is still to come");
}

export function slotAfter({ cron, tz }: Timing, time: number): number | undefined {
  return new Cron(cron, { timezone: tz }).nextRun(new Date(time))?.getTime();
}

/**
 * The last slot that is later than `after` and no later than `now`. It bisects with `slotAfter`, so
 * that it costs little after a long gap, and agrees with the times that were announced.
 */
export function latestSlot(timing: Timing, after: number, now: number): number | undefined {
  const dueAfter = (time: number) => {
    const slot = slotAfter(timing, time);
    return slot !== undefined && slot <= now ? slot : undefined;
  };
  let latest = dueAfter(after);
  let noneAfter = now;
  while (latest !== undefined && dueAfter(latest) !== undefined) {
    const middle = Math.floor((latest + noneAfter) / 2);
    const later = dueAfter(middle);
    if (later === undefined) noneAfter = middle;
    else latest = later;
  }
  return latest;
}

/** In UTC, which is the same on every machine and repeats no hour: `nightly-20270314T020000Z`. */
export function slotId(name: string, slot: number): string {
  return `${name}-${new Date(slot).toISOString().replace(/[-:]|\.\d+/g, "")}`;
}
