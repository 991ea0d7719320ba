import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { replaceFile } from "@awf/files/internal";
import type { ListPositions } from "./script-option.ts";

type Saved = [option: string, counts: [key: string, taken: number][]][];

/** Keeps the positions in memory, since a test's lists cover only that test's calls. */
export function positionsInMemory(
  saved: Saved = [],
  onChange?: (saved: Saved) => void,
): ListPositions {
  const options = new Map(saved.map(([option, counts]) => [option, new Map(counts)]));
  return {
    of: (option) => options.get(option) ?? new Map(),
    advance(option, key) {
      const counts = options.get(option) ?? new Map<string, number>();
      options.set(option, counts.set(key, (counts.get(key) ?? 0) + 1));
      onChange?.([...options].map(([name, taken]) => [name, [...taken]]));
    },
  };
}

/**
 * Keeps the positions in a file, since a rehearsal's lists span attempts, each in a new process.
 */
export function positionsInFile(file: string, isFirstAttempt: boolean): ListPositions {
  const goesOn = !isFirstAttempt && existsSync(file);
  return positionsInMemory(goesOn ? JSON.parse(readFileSync(file, "utf8")) : [], (saved) => {
    mkdirSync(dirname(file), { recursive: true });
    replaceFile(file, JSON.stringify(saved));
  });
}
