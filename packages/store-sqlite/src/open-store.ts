import { mkdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { AwfError, maySyncLater, type Store } from "@awf/core";
import { append } from "./append.ts";
import { ChangeFeed } from "./change-feed.ts";
import { Connection } from "./connection.ts";
import { openDatabase } from "./driver.ts";
import { damaged, explain } from "./failures.ts";
import { readHead, readInbox, readOpenQuestions, readRun, readRuns } from "./reads.ts";
import { remove } from "./remove.ts";
import { migrate, SCHEMA_VERSION, schemaVersionOf } from "./schema.ts";
import { transact, whenUnlocked } from "./transactions.ts";

/** No workflow's name starts with `_`, so no workflow's folder can take this one. */
const FILE_NAME = "_record.db";

export interface OpenOptions {
  /** Make the record, and its folder, if there is none. */
  readonly create?: boolean;
}

/** The record in `runRoot`. Without `create`, a missing one is `no-run`, and nothing is written. */
export async function openStore(runRoot: string, options: OpenOptions = {}): Promise<Store> {
  const root = resolve(runRoot);
  const file = join(root, FILE_NAME);
  try {
    if (options.create) makeRunRoot(root);
    else if (!statSync(file, { throwIfNoEntry: false })) throw noRecord(root);
    return await whenUnlocked(() => connect(file, options));
  } catch (error) {
    throw explain(file, error);
  }
}

function connect(file: string, { create }: OpenOptions): Store {
  const database = openDatabase(file);
  try {
    database.exec("PRAGMA busy_timeout = 0");
    const version = schemaVersionOf(database, file);
    // Another process is still creating it.
    if (version === 0 && !create) throw noRecord(dirname(file));
    // On macOS, only `fullfsync` reaches the disk itself.
    database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
    if (version < SCHEMA_VERSION) transact(database, "write", () => migrate(database, file));
    const [record] = database.prepare("SELECT id FROM record").all() as { id: string }[];
    if (!record) throw damaged(file, "it has lost its id");
    return storeOver(new Connection(database, realpathSync(file)), record.id);
  } catch (error) {
    database.close();
    throw error;
  }
}

function storeOver(connection: Connection, id: string): Store {
  const feed = new ChangeFeed(connection);
  const reading = <Result>(work: () => Result) => connection.transaction("read", work);
  return {
    id,
    async append(change) {
      const mode = maySyncLater(change) ? "unsynced-write" : "write";
      const result = await connection.transaction(mode, () => append(connection, change));
      if (result.kind === "appended") feed.publish();
      return result;
    },
    remove: (ref, position) =>
      connection.transaction("write", () => remove(connection, ref, position)),
    read: (ref, after) => reading(() => readRun(connection, ref, after)),
    runs: (filter = {}) => reading(() => readRuns(connection, filter)),
    inbox: (query) => reading(() => readInbox(connection, query)),
    openQuestions: (scope = {}) => reading(() => readOpenQuestions(connection, scope)),
    head: () => reading(() => readHead(connection)),
    watch: (changed) => feed.subscribe(changed),
    async close() {
      feed.stop();
      connection.close();
    },
  };
}

/** Only a folder that is awf's own is hidden from git: a run root may be one of the user's. */
function makeRunRoot(root: string): void {
  const made = mkdirSync(root, { recursive: true }) !== undefined;
  const own = basename(dirname(root)) === ".awf" ? dirname(root) : made ? root : undefined;
  if (own === undefined) return;
  try {
    writeFileSync(join(own, ".gitignore"), "*\n", { flag: "wx" });
  } catch {
    // It is there already, or the folder is unwritable, which opening the record will report.
  }
}

function noRecord(root: string): AwfError {
  return new AwfError("no-run", `No run has been recorded in ${root}. Start one with \`awf run\`.`);
}
