import { resolve } from "node:path";
import { isAwfError, type Store } from "@awf/core";
import { openStore } from "@awf/store-sqlite";
import { projectRunRoot, registeredRunRoots } from "./registry.ts";

/** Which record a call works on. With none of these, a run is also looked for in other projects. */
export interface RecordOptions {
  /** The folder where runs start. Default: the current one. */
  readonly cwd?: string;
  /** Default: the configuration's, or `.awf/runs`. Relative to `cwd`. */
  readonly runRoot?: string;
  /** Used in place of any folder's record, and left open. Its runs cannot be woken. */
  readonly store?: Store;
}

/** One call's hold on a record, which may not exist yet. */
export class RecordHandle {
  #options: RecordOptions;
  #opened: Store | undefined;

  constructor({ cwd, runRoot, store }: RecordOptions) {
    this.#options = { cwd, runRoot, store };
  }

  /** Absent for a store that was handed in. */
  get runRoot(): string | undefined {
    const { cwd = ".", runRoot, store } = this.#options;
    if (store) return undefined;
    return runRoot === undefined ? projectRunRoot(cwd) : resolve(cwd, runRoot);
  }

  /** For messages. */
  get name(): string {
    return this.runRoot ?? "this record";
  }

  /** The other projects' run roots, unless the caller named the record. */
  get others(): string[] {
    const named = Object.values(this.#options).some((option) => option !== undefined);
    return named ? [] : registeredRunRoots(this.name);
  }

  /** Nothing while no run has been started there. */
  async open(): Promise<Store | undefined> {
    if (this.#options.store) return this.#options.store;
    try {
      this.#opened ??= await openStore(this.name);
    } catch (error) {
      if (!isAwfError(error, "no-run")) throw error;
    }
    return this.#opened;
  }

  async moveTo(runRoot: string): Promise<void> {
    await this.close();
    this.#opened = undefined;
    this.#options = { runRoot };
  }

  async close(): Promise<void> {
    await this.#opened?.close();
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
