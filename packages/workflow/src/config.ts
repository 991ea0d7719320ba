import type { Duration, OnLimit, SandboxSpec, Scheduler, StoreProvider } from "@awf/core";
import type { HarnessRuntime } from "./agent.ts";
import type { NotifyTarget } from "./notify.ts";
import type { WorktreeSetup } from "./workspace.ts";

/** The default export of `awf.config.ts`, in the folder where runs start. */
export interface Config {
  /** Adapters written against `@awf/harness`. One with a built-in's name replaces it. */
  readonly harnesses?: readonly { readonly name: string }[];
  /** Aliases for `runtime`. */
  readonly runtimes?: Readonly<Record<string, HarnessRuntime>>;
  /** Where the record is kept, relative to this file. `.awf/runs` by default. */
  readonly runRoot?: string;
  /** The defaults for `wf.worktree`. */
  readonly worktrees?: WorktreeSetup & {
    /** Holds new worktrees. It may start with `~`, or be relative to this file. `.awf/worktrees` by default. */
    readonly root?: string;
  };
  /** A record that many machines share, such as `postgres()` from `@awf/store-postgres`. */
  readonly store?: StoreProvider;
  /** Spreads `--remote` runs over workers: `temporal()` from `@awf/temporal`. Needs a `store`. */
  readonly scheduler?: Scheduler;
  /** What agents do at a usage limit, unless they or `--on-limit` say. */
  readonly onLimit?: OnLimit;
  /** How many woken runs may work at once on this machine. The others wait their turn. 8 by default. */
  readonly maxRuns?: number;
  /** Where to tell of questions, holds and endings. */
  readonly notify?: readonly NotifyTarget[];
  /** How `awf serve` offers this project's page. Its flags come first. */
  readonly serve?: {
    /**
     * The address at which a proxy or a tunnel offers it, such as `https://awf.example.com`. With
     * one, the notification of a question has a link that answers that question alone.
     */
    readonly origin?: string;
    /** 4810 by default. */
    readonly port?: number;
    /** The address to listen on. `127.0.0.1` by default. */
    readonly host?: string;
    /** Has the service keep the page served, once that is installed or run by `awf service run`. */
    readonly service?: boolean;
  };
  /** How long a harness may show no sign of life in a turn before it fails. `"30m"` by default. */
  readonly stallTimeout?: Duration | false;
  /** The workflow files that callers of `awf serve` may start, each by its `meta.name`. */
  readonly workflows?: readonly (string | ListedWorkflow)[];
}

/** An entry of `workflows`. Paths are relative to the configuration. */
export interface ListedWorkflow {
  readonly file: string;
  /** For every agent of its runs, as `--sandbox` is: what they may do, or a JSON file of that. */
  readonly sandbox?: SandboxSpec | string;
}

export function defineConfig(config: Config): Config {
  return config;
}
