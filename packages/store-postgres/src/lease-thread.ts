import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { Database, type Settings } from "./database.ts";

const RENEWALS_PER_LEASE = 5;

const settings: Settings = workerData;
const database = new Database(settings);
let tokens: readonly string[] = [];
parentPort?.on("message", (held: readonly string[]) => {
  tokens = held;
});

for (;;) {
  await sleep(settings.leaseMs / RENEWALS_PER_LEASE);
  if (tokens.length === 0) continue;
  // Ignore a failure: the process that holds the lease will meet it in its own appends.
  await database
    .query(`UPDATE ${database.schema}.leases SET renewed_at = now() WHERE token = ANY($1)`, [
      tokens,
    ])
    .catch(() => undefined);
}
