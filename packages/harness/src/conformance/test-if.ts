import { test } from "vitest";

/** A check that does not apply is left out, so that a skipped test always means something is missing. */
export function testIf(applies: unknown): (name: string, check: () => Promise<void>) => void {
  return (name, check) => {
    if (applies) test(name, check);
  };
}
