import { join } from "node:path";
import { createClient } from "../../../packages/client/dist/index.js";
import { postgres } from "../../../packages/store-postgres/dist/index.js";
import { openStore } from "../../../packages/store-sqlite/dist/index.js";
import { seedNightlyRuns } from "../nightly-runs.mjs";
import { ms, timeAtMost } from "../report.mjs";
import { medians, time } from "../sampling.mjs";

/** @import { Client } from "../../../packages/client/dist/index.js" */
/** @import { Store } from "../../../packages/core/dist/index.js" */

const RECENT = 10;
const DAY_MS = 86_400_000;
/** @type {Parameters<typeof seedNightlyRuns>[2]} */
const HISTORY = {
  ageOf: (place) => place * 60_000 + (place < RECENT ? 0 : DAY_MS),
  fails: (place) => place % 5 === 1,
};

/**
 * Each gives as many rows on either record, which is checked.
 * @type {Record<string, (client: Client) => Promise<number>>}
 */
const CALLS = {
  "Reading the report": async (client) => {
    const { needsYou, failed, ready } = await client.report();
    return needsYou.length + failed.length + ready.length;
  },
  "Listing the latest 10 runs": (client) => count(client, { limit: RECENT }),
  "Listing the latest 2 failed runs": (client) => count(client, { only: "failed", limit: 2 }),
  "Listing the runs that need you": (client) => count(client, { only: "needs-you" }),
};

/**
 * In process, with the record open, as `awf serve` has it. Both records have ten runs of today: one
 * is held, and two have a failed item. The larger has 9,990 older runs too, a fifth of them failed.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder, postgres: url }) {
  /** @type {Record<string, (size: number) => Promise<Store>>} */
  const stores = {
    SQLite: (size) => openStore(join(folder, `runs-${size}`), { create: true }),
    Postgres: (size) =>
      postgres({ url, schema: `runs_${size}` }).open({
        create: true,
      }),
  };
  const rows = [];
  for (const [kind, open] of Object.entries(stores)) {
    /** @param {number} size */
    const seeded = async (size) =>
      createClient({ store: await seedNightlyRuns(await open(size), size, HISTORY) });
    const [small, large] = [await seeded(RECENT), await seeded(10_000)];
    for (const [name, call] of Object.entries(CALLS)) {
      const found = [await call(small), await call(large)];
      if (!found[0] || found[0] !== found[1]) throw new Error(`${name} gave ${found} rows.`);
      const [few, many] = [() => time(() => call(small)), () => time(() => call(large))];
      const times = await medians({ few, many }, { rounds: 101, warmUp: 20 });
      rows.push({
        measure: `${name}, with 10,000 runs in ${kind}`,
        awf: ms(times.many),
        beside: `with 10 runs ${ms(times.few)}`,
        ...timeAtMost(1.3, times.many, times.few, "that with 10"),
      });
    }
  }
  return rows;
}

/**
 * @param {Client} client
 * @param {Parameters<Client["runs"]>[0]} options
 */
async function count(client, options) {
  return (await client.runs({ order: "activity", ...options })).length;
}
