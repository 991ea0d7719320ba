import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { SourceLine } from "@awf/core";
import { userFramesIn } from "@awf/files/internal";

/** The folder of all the engine's code, bundled or not. This file must stay at the top of `src`. */
const ENGINE_FOLDER = `${dirname(fileURLToPath(import.meta.url))}/`;

/** The innermost frame of `stack` that is neither the engine's nor an installed package's. */
export function userLineIn(stack: string | undefined): SourceLine | undefined {
  return userFramesIn(stack ?? "", ENGINE_FOLDER).next().value;
}
