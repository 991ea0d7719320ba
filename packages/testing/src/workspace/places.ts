import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Places } from "./script-option.ts";

type Saved = [option: string, counts: [key: string, taken: number][]][];

/** A test's lists are for its own calls, so their places last as long as it does. */
export function placesInMemory(saved: Saved = [], onChange?: (saved: Saved) => void): Places {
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

/** A rehearsal's lists are for the whole run, each of whose attempts is a new process. */
export function placesInFile(file: string, isFirstAttempt: boolean): Places {
  const goesOn = !isFirstAttempt && existsSync(file);
  return placesInMemory(goesOn ? JSON.parse(readFileSync(file, "utf8")) : [], (saved) => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.new`, JSON.stringify(saved));
    renameSync(`${file}.new`, file);
  });
}
