import { existsSync, mkdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { maySyncLater, type Store } from "@awf/core";
import { tryToHideFolder } from "@awf/files/internal";
import { type Access, openAccess } from "./access.ts";
import { append } from "./append.ts";
import type { Connection } from "./connection.ts";
import { explain } from "./failures.ts";
import { readLatestRuns } from "./latest-runs.ts";
import { notesIn } from "./notes.ts";
import { readHead, readInbox, readOpenQuestions, readRun, readRuns } from "./reads.ts";
import { remove } from "./remove.ts";
import { snapshotsIn } from "./snapshots.ts";
import { whenUnlocked } from "./transactions.ts";

/** No workflow's name starts with `_`, so this name cannot clash with a workflow's folder. */
const FILE_NAME = "_record.db";

export interface OpenOptions {
  /** Make the record, and its folder, if there is none. */
  readonly create?: boolean;
}

/** Whether there is a record in `runRoot`. Unlike opening it, this never touches the folder. */
export function hasRecord(runRoot: string): boolean {
  return existsSync(join(runRoot, FILE_NAME));
}

/**
 * Opens the record in `runRoot`. Without `create`, a missing record rejects with `no-run`, and
 * nothing is written.
 */
export async function openStore(runRoot: string, options: OpenOptions = {}): Promise<Store> {
  const root = resolve(runRoot);
  const file = join(root, FILE_NAME);
  try {
    if (options.create) makeRunRoot(root);
    return storeOver(await whenUnlocked(() => openAccess(file, options.create)));
  } catch (error) {
    throw explain(file, error);
  }
}

function storeOver(access: Access): Store {
  const reading = <Result>(work: (connection: Connection) => Result) =>
    access.transaction("read", work);
  return {
    id: access.id,
    notes: notesIn(access),
    snapshots: snapshotsIn(access),
    async append(change) {
      const mode = maySyncLater(change) ? "unsynced-write" : "write";
      const result = await access.transaction(mode, (connection) => append(connection, change));
      if (result.kind === "appended") access.publish();
      return result;
    },
    remove: (ref, position) =>
      access.transaction("write", (connection) => remove(connection, ref, position)),
    read: (ref, after) => reading((connection) => readRun(connection, ref, after)),
    runs: (filter = {}) => reading((connection) => readRuns(connection, filter)),
    latestRuns: (filter) => reading((connection) => readLatestRuns(connection, filter)),
    inbox: (query) => reading((connection) => readInbox(connection, query)),
    openQuestions: (scope = {}) => reading((connection) => readOpenQuestions(connection, scope)),
    head: () => reading(readHead),
    watch: (changed) => access.watch(changed),
    close: async () => access.close(),
  };
}

/**
 * Makes the run root. Only a folder that is awf's own gets a `.gitignore`, since a run root may be
 * one of the user's folders.
 */
function makeRunRoot(root: string): void {
  const made = mkdirSync(root, { recursive: true }) !== undefined;
  const own = basename(dirname(root)) === ".awf" ? dirname(root) : made ? root : undefined;
  if (own !== undefined) tryToHideFolder(own);
}
