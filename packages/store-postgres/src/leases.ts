import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { type Leases, messageOf } from "@awf/core";
import type { Database } from "./database.ts";

/** This path works whether this module runs from `src` or from `dist`. */
const THREAD = new URL("../dist/lease-thread.js", import.meta.url);
/** Much longer than the pause between a lease holder's tries to reach Postgres. */
const RECHECK_MS = 2000;

/**
 * A worker thread renews the leases, since a workflow's code may block the main thread, as
 * `execSync` does.
 */
export function leasesIn(database: Database): Leases {
  const { schema, settings } = database;
  const tokens = new Set<string>();
  let thread: Worker | undefined;

  function tellThread(): void {
    thread ??= new Worker(THREAD, { workerData: settings, execArgv: [] }).on("error", (error) => {
      thread = undefined;
      process.emitWarning(`awf's leases are no longer renewed: ${messageOf(error)}`);
    });
    thread.unref();
    thread.postMessage([...tokens]);
  }

  /** Says whether each lease is held. Released leases are left out. */
  async function readLeases(asked: readonly string[]): Promise<{ token: string; held: boolean }[]> {
    // Nobody could renew while Postgres was down, so its start counts as a renewal.
    const rows = await database.query<{ token: string; fresh: boolean; ms: number }>(
      `SELECT token, greatest(renewed_at, pg_postmaster_start_time()) + length > now() AS fresh,
         (extract(epoch FROM length) * 1000)::float8 AS ms
       FROM ${schema}.leases WHERE token = ANY($1)`,
      [asked],
    );
    // The end of an outage counts as a renewal too: after a failover, the server may have started
    // long ago.
    return rows.map(({ token, fresh, ms }) => ({
      token,
      held: fresh || database.sinceOutageMs < ms,
    }));
  }

  return {
    lengthMs: settings.leaseMs,

    async hold(token) {
      await database.query(
        `WITH forgotten AS (DELETE FROM ${schema}.leases WHERE renewed_at + length < now() - interval '1 day')
         INSERT INTO ${schema}.leases VALUES ($1, $2 * interval '1 ms', now())
         ON CONFLICT (token) DO UPDATE SET renewed_at = now()`,
        [token, settings.leaseMs],
      );
      tokens.add(token);
      tellThread();
      return async () => {
        tokens.delete(token);
        tellThread();
        // If the lease cannot be released, it will expire.
        await database
          .query(`DELETE FROM ${schema}.leases WHERE token = $1`, [token], 0)
          .catch(() => undefined);
      };
    },

    async held(asked) {
      if (asked.length === 0) return new Set();
      let found = await readLeases(asked);
      // Check again before calling a lease expired. A pooler may have just recovered, and let this
      // process in before the lease's holder could renew.
      if (found.some(({ held }) => !held)) {
        await sleep(Math.min(RECHECK_MS, settings.leaseMs));
        found = await readLeases(asked);
      }
      return new Set(found.filter(({ held }) => held).map(({ token }) => token));
    },
  };
}
