import { AwfError, type Launch } from "@awf/core";

export type Budget = NonNullable<Launch["budget"]>;

const DOLLARS = /^(?:\$(\d+(?:\.\d+)?)|(\d+(?:\.\d+)?) ?usd)$/i;
const TOKENS = /^(?:(\d+)|(\d+(?:\.\d+)?)([km]))$/i;
const UNITS: Readonly<Record<string, number>> = { k: 1e3, m: 1e6 };

export function parseBudget(given: string): Budget {
  const dollars = DOLLARS.exec(given);
  const usd = Number(dollars?.[1] ?? dollars?.[2]);
  if (usd > 0 && Number.isFinite(usd)) return { usd };
  const [, whole, scaled, unit = ""] = TOKENS.exec(given) ?? [];
  const tokens = Math.round(Number(whole ?? scaled) * (UNITS[unit.toLowerCase()] ?? 1));
  if (tokens > 0 && Number.isSafeInteger(tokens)) return { tokens };
  throw new AwfError(
    "usage",
    `--budget is tokens (500000, 500k, 2m) or dollars (5usd, or '$5' in quotes), above zero, not "${given}".`,
  );
}
