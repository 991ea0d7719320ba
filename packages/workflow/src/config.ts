import type { Duration, Scheduler, StoreProvider } from "@awf/core";
import type { HarnessRuntime } from "./agent.ts";

/** The default export of `awf.config.ts`, in the folder where runs start. */
export interface Config {
  /** Adapters written against `@awf/harness`. One with a built-in's name replaces it. */
  readonly harnesses?: readonly { readonly name: string }[];
  /** Aliases for `runtime`. */
  readonly runtimes?: Readonly<Record<string, HarnessRuntime>>;
  /** Where the record is kept, relative to this file. `.awf/runs` by default. */
  readonly runRoot?: string;
  /** A record that many machines share, such as `postgres()` from `@awf/store-postgres`. */
  readonly store?: StoreProvider;
  /** Spreads `--remote` runs over workers: `temporal()` from `@awf/temporal`. Needs a `store`. */
  readonly scheduler?: Scheduler;
  /** How long a harness may show no sign of life in a turn before it fails. `"30m"` by default. */
  readonly stallTimeout?: Duration | false;
}

export function defineConfig(config: Config): Config {
  return config;
}
