import { resolve } from "node:path";
import { isAwfError, type Store } from "@awf/core";
import { openStore } from "@awf/store-sqlite";
import { defaultRunRoot } from "./folders.ts";

/** Which record a call works on. */
export interface RecordOptions {
  /** The folder where runs start. Default: the current one. */
  readonly cwd?: string;
  /** Default: `.awf/runs`. Relative to `cwd`. */
  readonly runRoot?: string;
  /** Used in place of any folder's record, and left open. */
  readonly store?: Store;
}

/** One call's hold on a record, which may not exist yet. */
export class RecordHandle {
  /** For messages. */
  readonly name: string;
  readonly #given: Store | undefined;
  #opened: Store | undefined;

  constructor({ cwd = ".", runRoot, store }: RecordOptions) {
    this.#given = store;
    if (store) this.name = "this record";
    else this.name = runRoot === undefined ? defaultRunRoot(cwd) : resolve(cwd, runRoot);
  }

  /** Nothing while no run has been started there. */
  async open(): Promise<Store | undefined> {
    if (this.#given) return this.#given;
    try {
      this.#opened ??= await openStore(this.name);
    } catch (error) {
      if (!isAwfError(error, "no-run")) throw error;
    }
    return this.#opened;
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
