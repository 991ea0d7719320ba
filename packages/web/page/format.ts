import type { RunDescription } from "@awf/client";
import { counted, formatCost, formatDuration, formatTokens } from "@awf/client/internal/figures";

export { escapeControls } from "@awf/client/internal/wording";
export { counted, formatCost as cost, formatDuration as duration };

export type Usage = RunDescription["usage"];

export function ago(time: number, now: number): string {
  return now - time < 60_000 ? "just now" : `${formatDuration(now - time).split(" ")[0]} ago`;
}

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

export function clockTime(time: number): string {
  return CLOCK.format(time);
}

export function day(time: number): string {
  return DAY.format(time);
}

/** The time of day, after the date unless the date is today. */
export function timeText(time: number): string {
  const today = new Date(time).toDateString() === new Date().toDateString();
  return today ? clockTime(time) : `${day(time)}, ${clockTime(time)}`;
}

export function count(number: number): string {
  return COMPACT.format(number).replace("K", "k");
}

export function tokens(usage: Usage): string {
  return formatTokens(usage, count);
}
