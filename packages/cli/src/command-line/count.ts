import { AwfError } from "@awf/core";

/** Reads a flag's value as a whole number from 1. Throws a `usage` error. */
export function parseCount(flag: string, given: string, most?: number): number {
  const count = Number(given);
  if (/^[1-9]\d*$/.test(given) && count <= (most ?? Number.MAX_SAFE_INTEGER)) return count;
  const range = most === undefined ? "from 1" : `from 1 to ${most}`;
  throw new AwfError("usage", `${flag} is a whole number ${range}, not "${given}".`);
}
