import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { SourceLine } from "@awf/core";

const FRAME = /^\s+at (?:async )?(?:.*? \()??((?:file:\/\/)?\/.*?):(\d+):\d+\)?$/gm;
/** The folder of all the engine's code, bundled or not. This file must stay at the top of `src`. */
const ENGINE_FOLDER = `${dirname(fileURLToPath(import.meta.url))}/`;

/** The innermost frame of `stack` that is neither the engine's nor an installed package's. */
export function userLineIn(stack: string | undefined): SourceLine | undefined {
  for (const [, place = "", line] of stack?.matchAll(FRAME) ?? []) {
    const file = place.startsWith("file:") ? fileURLToPath(place) : place;
    if (!file.startsWith(ENGINE_FOLDER) && !file.includes("/node_modules/"))
      return { file, line: Number(line) };
  }
  return undefined;
}
