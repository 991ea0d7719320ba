import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { explain, isOutage, isTransient } from "./failures.ts";
import { tablesLockOf } from "./tables.ts";

/** How long a restart or a failover may take before work is given up. */
const RETRY_FOR_MS = 60_000;
const LONGEST_PAUSE_MS = 500;
const CONNECT_MS = 10_000;
const QUERY_MS = 30_000;
const CONNECTIONS = 4;

export interface Settings {
  readonly url: string;
  /** A plain identifier. */
  readonly schema: string;
  readonly leaseMs: number;
  readonly name: string;
}

export type Query = <Row>(sql: string, values?: unknown[]) => Promise<Row[]>;

/** A process's connections to one record. Idle connections close, and keep no process alive. */
export class Database {
  readonly settings: Settings;
  /** Quoted, for SQL. */
  readonly schema: string;
  readonly connection: pg.ClientConfig;
  readonly #pool: pg.Pool;
  #outageAt = -Infinity;

  constructor(settings: Settings) {
    this.settings = settings;
    this.schema = `"${settings.schema}"`;
    this.connection = {
      connectionString: settings.url,
      fallback_application_name: "awf",
      connectionTimeoutMillis: CONNECT_MS,
      query_timeout: QUERY_MS,
      keepAlive: true,
    };
    this.#pool = new pg.Pool({ ...this.connection, max: CONNECTIONS, allowExitOnIdle: true });
    // The pool drops a connection that broke while idle, and the next query makes another.
    this.#pool.on("error", () => undefined);
  }

  /** How long ago this process last failed to reach Postgres. Infinite if it never has. */
  get sinceOutageMs(): number {
    return performance.now() - this.#outageAt;
  }

  /**
   * Runs one statement as its own transaction, so a paused process holds no lock. The statement is
   * sent again after a lost connection, so it must be idempotent. Rejects with an `AwfError`.
   */
  async query<Row>(
    sql: string,
    values: unknown[] = [],
    retryForMs: number = RETRY_FOR_MS,
  ): Promise<Row[]> {
    let giveUpAt: number | undefined;
    for (let pause = 10; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
      try {
        return (await this.#pool.query(sql, values)).rows;
      } catch (error) {
        if (isOutage(error)) this.#outageAt = performance.now();
        giveUpAt ??= performance.now() + retryForMs;
        if (!isTransient(error) || performance.now() >= giveUpAt)
          throw explain(this.settings.name, error);
      }
      await sleep(pause * (0.5 + Math.random()));
    }
  }

  /**
   * Runs `work` in one transaction, with no retry. It first waits for any other process that is
   * changing the record's tables.
   */
  async changeTables(work: (query: Query) => Promise<unknown>): Promise<void> {
    const client = new pg.Client(this.connection).on("error", () => undefined);
    try {
      await client.connect();
      await client.query("BEGIN ISOLATION LEVEL READ COMMITTED");
      await client.query(`SELECT ${tablesLockOf(this.schema)}`);
      await work(async (sql, values) => (await client.query(sql, values)).rows);
      await client.query("COMMIT");
    } catch (error) {
      throw explain(this.settings.name, error);
    } finally {
      await client.end();
    }
  }
}
