import { statSync } from "node:fs";
import { closedRecord } from "@awf/core/internal";
import type { Database, Parameter, Statement } from "./driver.ts";
import { explain, removed } from "./failures.ts";
import { refuseNewer, SCHEMA_VERSION } from "./schema.ts";
import { type Mode, transact, whenUnlocked } from "./transactions.ts";

/** An open record, which notices when its files are no longer the ones on disk. */
export class Connection {
  readonly file: string;
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();
  /**
   * Reuses the prepared `BEGIN` and `COMMIT`. A pragma takes effect when it is prepared, so it is
   * never reused.
   */
  readonly #control = {
    exec: (sql: string) => (sql.startsWith("PRAGMA") ? this.#database.exec(sql) : this.run(sql)),
  };
  readonly #identity: string;
  #closed = false;
  /** The record's format, as of the start of the latest transaction. */
  #version = 0;

  constructor(database: Database, file: string) {
    this.file = file;
    this.#database = database;
    this.#identity = identityOf(file);
  }

  /** Rejects only with an `AwfError`. `work` may run more than once. */
  async transaction<Result>(mode: Mode, work: () => Result): Promise<Result> {
    try {
      return await whenUnlocked(() => {
        this.#checkInPlace();
        const result = transact(this.#control, mode, () => {
          const [schema] = this.all<{ user_version: number }>("PRAGMA user_version");
          this.#version = schema?.user_version ?? 0;
          refuseNewer(this.#version, this.file);
          return work();
        });
        // SQLite commits to a deleted file without complaint, and a sync takes long enough for that.
        if (mode === "write") this.#checkInPlace();
        return result;
      });
    } catch (error) {
      throw explain(this.file, error);
    }
  }

  /** Call inside a write transaction. Once that commits, an older awf refuses the record. */
  raiseFormat(): void {
    if (this.#version < SCHEMA_VERSION)
      this.#database.exec(`PRAGMA user_version = ${SCHEMA_VERSION}`);
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#prepared(sql).all(...parameters) as Row[];
  }

  /** Whether the record has a table or an index of this name. */
  has(name: string): boolean {
    return this.all("SELECT 1 FROM sqlite_schema WHERE name = ?", name).length > 0;
  }

  run(sql: string, ...parameters: Parameter[]): void {
    this.#prepared(sql).run(...parameters);
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#database.close();
  }

  #prepared(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #checkInPlace(): void {
    if (this.#closed) throw closedRecord(this.file);
    if (identityOf(this.file) !== this.#identity) throw removed(this.file);
  }
}

/**
 * Identifies the database, its WAL and its shared-memory file, which all exist while any connection
 * is open. Never open one of them to examine it: closing any descriptor of a file drops all of this
 * process's locks on that file.
 */
function identityOf(file: string): string {
  return ["", "-wal", "-shm"]
    .map((suffix) => statSync(file + suffix, { bigint: true, throwIfNoEntry: false }))
    .map((stats) => `${stats?.dev}:${stats?.ino}`)
    .join();
}
