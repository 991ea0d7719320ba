import type { Duration, OnLimit, SandboxSpec, Scheduler, StoreProvider } from "@awf/core";
import type { HarnessRuntime } from "./agent-spec.ts";
import type { NotifyTarget } from "./notify.ts";
import type { WorktreeSetup } from "./workspace.ts";

/** The default export of `awf.config.ts`, in the folder where runs start. */
export interface Config {
  /**
   * Extra harnesses: adapters written against `@awf/harness`. An adapter with the name of a
   * built-in harness replaces that harness.
   */
  readonly harnesses?: readonly {
    /** The name by which a `runtime` chooses this harness. */
    readonly name: string;
  }[];
  /** Names of your own for runtimes. An agent uses one as in `runtime: "fast"`. */
  readonly runtimes?: Readonly<Record<string, HarnessRuntime>>;
  /** The folder of the record, relative to this file. Default: `.awf/runs`. */
  readonly runRoot?: string;
  /** The defaults for `wf.worktree`. */
  readonly worktrees?: WorktreeSetup & {
    /**
     * The folder for new worktrees. It may start with `~`, or be relative to this file. Default:
     * `.awf/worktrees`.
     */
    readonly root?: string;
  };
  /** A record that many machines share, such as `postgres()` from `@awf/store-postgres`. */
  readonly store?: StoreProvider;
  /** Spreads `--remote` runs over workers: `temporal()` from `@awf/temporal`. Needs a `store`. */
  readonly scheduler?: Scheduler;
  /** What agents do at a usage limit. An agent's own `onLimit`, or `--on-limit`, overrides this. */
  readonly onLimit?: OnLimit;
  /** How many woken runs may work at once on this machine. Other runs queue. Default: 8. */
  readonly maxRuns?: number;
  /** Where to send notifications of questions, held runs and endings. */
  readonly notify?: readonly NotifyTarget[];
  /** Settings for this project's web page. The flags of `awf serve` override them. */
  readonly serve?: {
    /**
     * The public address of the page behind a proxy or a tunnel, such as `https://awf.example.com`.
     * If this is set, a question's notification has a link that can answer only that question.
     */
    readonly origin?: string;
    /** The port to listen on. Default: 4810. */
    readonly port?: number;
    /** The address to listen on. Default: `127.0.0.1`. */
    readonly host?: string;
    /**
     * Has awf's service serve the page. The service must be installed, or running under
     * `awf service run`.
     */
    readonly service?: boolean;
  };
  /** A turn fails if its harness shows no sign of life for this long. Default: `"30m"`. */
  readonly stallTimeout?: Duration | false;
  /** The workflow files that callers of `awf serve` may start, each by its `meta.name`. */
  readonly workflows?: readonly (string | ListedWorkflow)[];
}

/** An entry of the configuration's `workflows`. */
export interface ListedWorkflow {
  /** The workflow's file, relative to the configuration. */
  readonly file: string;
  /**
   * Sandboxes every agent of this workflow's runs, as `--sandbox` does. Give the rules, or the path
   * of a JSON file that has them, relative to the configuration.
   */
  readonly sandbox?: SandboxSpec | string;
}

/**
 * Gives the default export of `awf.config.ts` its type, and returns it unchanged.
 *
 * @example
 * ```ts
 * export default defineConfig({
 *   runtimes: { fast: { harness: "claude", model: "haiku" } },
 *   notify: [{ desktop: true }],
 * });
 * ```
 */
export function defineConfig(config: Config): Config {
  return config;
}
