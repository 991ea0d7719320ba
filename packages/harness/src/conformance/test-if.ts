import { test } from "vitest";

/**
 * Omits a check that does not apply. A skipped test then always means that something is missing.
 */
export function testIf(applies: unknown): (name: string, check: () => Promise<void>) => void {
  return (name, check) => {
    if (applies) test(name, check);
  };
}
