import { suite } from "../../../scripts/vitest/settings.ts";

// The tests that need Postgres and Temporal. `npm test` does not see them.
export default suite({
  include: ["packages/e2e/cluster/*.test.ts"],
  globalSetup: "packages/e2e/cluster/shared-servers.ts",
  // One for `many-runs`, and two for the rest, which mostly wait for leases and restarts.
  maxWorkers: 3,
  expect: { requireAssertions: true, poll: { timeout: 180_000, interval: 100 } },
});
