import type { RunDescription } from "@awf/client";
import { counted, formatCost, formatDuration, formatTokens } from "@awf/client/internal/figures";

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

/**
 * Writes control characters and bidirectional marks as `\uXXXX`, so they cannot disguise a text.
 */
export function escapeControls(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(
      /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
}
