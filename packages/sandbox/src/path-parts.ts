import { existsSync } from "node:fs";
import { type Trace, trace } from "@awf/files/internal";

/** The symlinks and folders that must exist in the sandbox for some paths to resolve. */
export type PathParts = Pick<Trace, "links" | "detours">;

export function pathPartsOf(names: readonly string[]): PathParts {
  const traces = [...new Set(names)].filter((name) => existsSync(name)).map(trace);
  return {
    links: [...new Set(traces.flatMap(({ links }) => links))],
    detours: [...new Set(traces.flatMap(({ detours }) => detours))],
  };
}
