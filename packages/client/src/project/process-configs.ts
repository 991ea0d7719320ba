import type { Scheduler, StoreProvider } from "@awf/core";
import type { FileStamps } from "./file-stamps.ts";

/** Runs a configuration file, and gives its default export. */
export type ConfigLoader = (file: string) => Promise<unknown>;

/**
 * A project whose configuration names a store, which replaces the SQLite record in its run root.
 */
export interface Configured {
  readonly project: string;
  /** Still holds this machine's logs and transcripts. */
  readonly runRoot: string;
  readonly store: StoreProvider;
  readonly scheduler?: Scheduler;
}

/** What came of running a configuration. */
export interface Evaluation {
  readonly configured?: Configured;
  /** `fatal` if the project is known to have a store, so that no other record may be used. */
  readonly failure?: { readonly error: unknown; readonly fatal: boolean; readonly retryAt: number };
  /**
   * The result is valid until one of these changes. Without them, it lasts as long as the process.
   */
  readonly files?: FileStamps;
}

/**
 * Process-wide, because a configuration is a module: its imports are cached by the
 * process, and running it twice would open its store's connections twice. `useConfigLoader` and
 * `adoptConfig` also promise to reach every later call, whichever client makes it.
 */
export const processConfigs: {
  loader?: ConfigLoader;
  /** By project. */
  readonly evaluations: Map<string, Promise<Evaluation>>;
} = { evaluations: new Map() };
