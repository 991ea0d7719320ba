import { resolve } from "node:path";
import { isAwfError, messageOf, type Store } from "@awf/core";
import { openStore } from "@awf/store-sqlite";
import type { Connections } from "../liveness/connections.ts";
import { type Configured, configuredFor } from "../project/configured.ts";
import { projectRunRoot, registeredRunRoots } from "../project/registry.ts";
import type { KeptStore, Loan } from "./kept-store.ts";

/**
 * Chooses the record that a call works on. If you give none of these options, awf also looks for a
 * named run in your other projects.
 */
export interface RecordOptions {
  /** The project's folder, whose configuration may name a store. Default: the current folder. */
  readonly cwd?: string;
  /** The folder of the record, relative to `cwd`. Default: the configuration's, or `.awf/runs`. */
  readonly runRoot?: string;
  /**
   * An open store to use in place of a folder's record. awf leaves it open. Only workers can wake
   * its runs.
   */
  readonly store?: Store;
}

/** Finds and opens the record for one call. The record may not exist yet. */
export class RecordHandle {
  #options: RecordOptions;
  #kept: KeptStore | undefined;
  #loan: Loan | undefined;
  #configured: Configured | undefined;
  #configProblem: string | undefined;

  /** With `kept`, the store is borrowed from there, and outlives this handle. */
  constructor({ cwd, runRoot, store }: RecordOptions, kept?: KeptStore) {
    this.#kept = kept;
    this.#options = { cwd, runRoot, store };
  }

  /** `undefined` if the caller gave a `store`. */
  get runRoot(): string | undefined {
    const { cwd = ".", runRoot, store } = this.#options;
    if (store) return undefined;
    if (this.#configured) return this.#configured.runRoot;
    return runRoot === undefined ? projectRunRoot(cwd) : resolve(cwd, runRoot);
  }

  /** The run root, or else words that stand for the record in a message. */
  get name(): string {
    return this.runRoot ?? "this record";
  }

  /** Where the record itself is, for messages. */
  get location(): string {
    return this.#configured?.store.name ?? this.name;
  }

  /** Connections to live attempts. Only a handle that belongs to a client has them. */
  get connections(): Connections | undefined {
    return this.#kept?.connections;
  }

  /** Known once `open` has been called. */
  get configured(): Configured | undefined {
    return this.#configured;
  }

  /** This machine's checkout of the project, if the open record is one that machines share. */
  get checkout(): string | undefined {
    return this.#loan?.store.leases && this.#configured?.project;
  }

  /** Why the configuration could not say whether it names a store, once `open` has been called. */
  get configProblem(): string | undefined {
    return this.#configProblem;
  }

  /** The other projects' run roots, unless the caller named the record. */
  get others(): string[] {
    const named = Object.values(this.#options).some((option) => option !== undefined);
    return named ? [] : registeredRunRoots(this.name);
  }

  /** Gives `undefined` while the record does not exist. */
  async open(): Promise<Store | undefined> {
    if (this.#options.store) return this.#options.store;
    if (this.#loan) return this.#loan.store;
    this.#configProblem = undefined;
    this.#configured ??= await configuredFor(this.#options, "glance", (error) => {
      this.#configProblem = messageOf(error);
    });
    this.#loan = await this.#openExisting();
    return this.#loan?.store;
  }

  async moveTo(runRoot: string): Promise<void> {
    await this.close();
    // A client keeps only its own record open.
    this.#kept = undefined;
    this.#configured = undefined;
    this.#options = { runRoot };
  }

  async close(): Promise<void> {
    const loan = this.#loan;
    this.#loan = undefined;
    await loan?.release();
  }

  async #openExisting(): Promise<Loan | undefined> {
    const source = this.#configured?.store ?? this.name;
    const open = () => (typeof source === "string" ? openStore(source) : source.open());
    try {
      if (this.#kept) return await this.#kept.borrow(source, open);
      const store = await open();
      return { store, release: () => store.close() };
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
