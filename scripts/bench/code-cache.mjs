// A command's cache of compiled code grows with what the command has done, and a larger one is
// slower to read. So a measure of start-up says which cache it starts from.
import { readdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { here } from "./processes.mjs";

const FOLDER = here("../../packages/cli/dist/.code-cache");

/** As after an install. The next use of each command fills its cache again. */
export function emptyCodeCache() {
  rmSync(FOLDER, { recursive: true, force: true });
}

/** awf adds to a cache at most once a minute, so this makes each look older than that. */
export function letCodeCacheGrow() {
  for (const name of readdirSync(FOLDER, { recursive: true, encoding: "utf8" }))
    utimesSync(join(FOLDER, name), new Date(), new Date(Date.now() - 3_600_000));
}
