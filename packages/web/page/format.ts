import type { RunDescription } from "@awf/client";
import { formatCost, formatDuration, formatTokens } from "@awf/client/internal/figures";

export { formatCost as cost, formatDuration as duration };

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

/** With its date, unless that is today's. */
export function moment(time: number): string {
  const today = new Date(time).toDateString() === new Date().toDateString();
  return today ? clockTime(time) : `${day(time)}, ${clockTime(time)}`;
}

export function count(number: number): string {
  return COMPACT.format(number).replace("K", "k");
}

export function counted(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function tokens(usage: Usage): string {
  return formatTokens(usage, count);
}

/** Spells out control characters, and the marks that would show a line in another order. */
export function inert(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(
      /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
}
