import { resolve } from "node:path";
import { isAwfError, type Store } from "@awf/core";
import { openStore } from "@awf/store-sqlite";
import { type Configured, configuredFor } from "./configured.ts";
import { projectRunRoot, registeredRunRoots } from "./registry.ts";

/** Which record a call works on. With none of these, a run is also looked for in other projects. */
export interface RecordOptions {
  /** The folder where runs start. Default: the current one. Its configuration may name a store. */
  readonly cwd?: string;
  /** Default: the configuration's, or `.awf/runs`. Relative to `cwd`. */
  readonly runRoot?: string;
  /** Used in place of any folder's record, and left open. Only workers can wake its runs. */
  readonly store?: Store;
}

/** One call's hold on a record, which may not exist yet. */
export class RecordHandle {
  #options: RecordOptions;
  #opened: Store | undefined;
  #configured: Configured | undefined;
  #searched = false;

  constructor({ cwd, runRoot, store }: RecordOptions) {
    this.#options = { cwd, runRoot, store };
  }

  /** Absent for a store that was handed in. */
  get runRoot(): string | undefined {
    const { cwd = ".", runRoot, store } = this.#options;
    if (store) return undefined;
    if (this.#configured) return this.#configured.runRoot;
    return runRoot === undefined ? projectRunRoot(cwd) : resolve(cwd, runRoot);
  }

  /** The run root, where there is one. */
  get name(): string {
    return this.runRoot ?? "this record";
  }

  /** Where the record itself is, for messages. */
  get location(): string {
    return this.#configured?.store.name ?? this.name;
  }

  /** Known once `open` has been called. */
  get configured(): Configured | undefined {
    return this.#configured;
  }

  /** The other projects' run roots, unless the caller named the record. */
  get others(): string[] {
    const named = Object.values(this.#options).some((option) => option !== undefined);
    return named ? [] : registeredRunRoots(this.name);
  }

  /** Nothing while no run has been started there. */
  async open(): Promise<Store | undefined> {
    if (this.#options.store) return this.#options.store;
    if (this.#opened) return this.#opened;
    this.#configured ??= await configuredFor(this.#options, "glance");
    this.#opened = await this.#openExisting();
    if (!this.#opened && !this.#configured && !this.#searched) {
      // On a machine that is new to the project, a store may come from a file that it imports.
      this.#searched = true;
      this.#configured = await configuredFor(this.#options, "search");
      if (this.#configured) this.#opened = await this.#openExisting();
    }
    return this.#opened;
  }

  async moveTo(runRoot: string): Promise<void> {
    await this.close();
    this.#opened = undefined;
    this.#configured = undefined;
    this.#searched = false;
    this.#options = { runRoot };
  }

  async close(): Promise<void> {
    await this.#opened?.close();
  }

  async #openExisting(): Promise<Store | undefined> {
    try {
      return await (this.#configured?.store.open() ?? openStore(this.name));
    } catch (error) {
      if (!isAwfError(error, "no-run")) throw error;
      return undefined;
    }
  }
}

export async function withRecord<Result>(
  options: RecordOptions,
  use: (record: RecordHandle) => Promise<Result>,
): Promise<Result> {
  const record = new RecordHandle(options);
  try {
    return await use(record);
  } finally {
    await record.close();
  }
}
