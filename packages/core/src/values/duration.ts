import { AwfError } from "../errors.ts";

/** A decimal and a unit, such as `"90s"` or `"1.5h"`. */
export type Duration = `${number}${"ms" | "s" | "m" | "h" | "d"}`;

const UNIT_MS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };
const DURATION = /^(\d+(?:\.\d+)?|\.\d+)(ms|s|m|h|d)$/;
/** Keeps every deadline a valid `Date`. */
const LONGEST_MS = 1000 * 365 * UNIT_MS.d;

/** Converts a duration to milliseconds. A bad value throws a `usage` error that names `what`. */
export function parseDuration(value: unknown, what = "duration"): number {
  const match = typeof value === "string" ? DURATION.exec(value) : null;
  if (!match) {
    throw new AwfError(
      "usage",
      `${what} ${JSON.stringify(value)} is not a duration: write a number and ms, s, m, h or d, such as "90s" or "2h".`,
    );
  }
  const ms = Math.round(Number(match[1]) * UNIT_MS[match[2] as keyof typeof UNIT_MS]);
  if (ms > LONGEST_MS) {
    throw new AwfError("usage", `${what} "${value}" is over 1,000 years: leave it out instead.`);
  }
  return ms;
}

/** The two largest units, for people: `2h 5m`. */
export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.max(0, Math.round(ms))}ms`;
  const units = ["d", "h", "m", "s"] as const;
  const index = units.findIndex((unit) => ms >= UNIT_MS[unit]);
  const [large = "s", small] = units.slice(index);
  const head = `${Math.floor(ms / UNIT_MS[large])}${large}`;
  const rest = small ? Math.floor((ms % UNIT_MS[large]) / UNIT_MS[small]) : 0;
  return rest > 0 ? `${head} ${rest}${small}` : head;
}

/** The earliest of some optional times. */
export function earliest(...times: readonly (number | undefined)[]): number | undefined {
  const known = times.filter((time) => time !== undefined);
  return known.length > 0 ? Math.min(...known) : undefined;
}
