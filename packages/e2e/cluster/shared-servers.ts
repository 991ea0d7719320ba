import type { TestProject } from "vitest/node";
import { startPostgres, startTemporal } from "../../../scripts/cluster/servers.mjs";

/** One of each for all the tests, which keep apart by schema. */
export default async function setup({ provide }: TestProject) {
  const [postgres, temporal] = await Promise.all([startPostgres(), startTemporal()]);
  provide("postgres", postgres.url);
  provide("temporal", temporal.address);
  return () => Promise.all([postgres.stop(), temporal.stop()]);
}
