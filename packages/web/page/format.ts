import type { RunDescription } from "@awf/client";

export type Usage = RunDescription["usage"];

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["m", 60],
  ["s", 1],
] as const;

/** In its two largest units, such as `2h 14m`. */
export function duration(ms: number): string {
  if (ms < 1000) return `${Math.max(0, Math.round(ms))}ms`;
  const seconds = Math.floor(ms / 1000);
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  const [unit, size] = UNITS[first] ?? UNITS[3];
  const [lesser, lesserSize] = UNITS[first + 1] ?? UNITS[3];
  const rest = Math.floor((seconds % size) / lesserSize);
  return `${Math.floor(seconds / size)}${unit}${rest > 0 ? ` ${rest}${lesser}` : ""}`;
}

export function ago(time: number, now: number): string {
  return now - time < 60_000 ? "just now" : `${duration(now - time).split(" ")[0]} ago`;
}

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

export function clockTime(time: number): string {
  return CLOCK.format(time);
}

/** With its date, unless that is today's. */
export function moment(time: number): string {
  const today = new Date(time).toDateString() === new Date().toDateString();
  return today ? clockTime(time) : `${DAY.format(time)}, ${clockTime(time)}`;
}

export function count(number: number): string {
  return COMPACT.format(number).replace("K", "k");
}

export function tokens(usage: Usage): string {
  return count(usage.inputTokens + usage.outputTokens);
}

/** Nothing when the harness reports no cost, which is not the same as free. */
export function cost({ costUsd }: Pick<Usage, "costUsd">): string | undefined {
  return costUsd === undefined ? undefined : `$${costUsd.toFixed(costUsd < 0.1 ? 4 : 2)}`;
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
