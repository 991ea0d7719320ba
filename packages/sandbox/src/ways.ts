import { existsSync } from "node:fs";
import { type Trace, trace } from "./paths.ts";

/** What must be in place, besides the real paths, for some names to lead to them. */
export type Ways = Pick<Trace, "links" | "detours">;

export function waysOf(names: readonly string[]): Ways {
  const traces = [...new Set(names)].filter((name) => existsSync(name)).map(trace);
  return {
    links: [...new Set(traces.flatMap(({ links }) => links))],
    detours: [...new Set(traces.flatMap(({ detours }) => detours))],
  };
}
