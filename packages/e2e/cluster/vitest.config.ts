import { fileURLToPath } from "node:url";
import base from "../../../vitest.config.ts";

// The tests that need Postgres and Temporal. `npm test` does not see them.
export default {
  ...base,
  root: fileURLToPath(new URL("../../..", import.meta.url)),
  test: {
    ...base.test,
    include: ["packages/e2e/cluster/*.test.ts"],
    exclude: [],
    globalSetup: "packages/e2e/cluster/shared-servers.ts",
    maxWorkers: 2,
    testTimeout: 300_000,
    expect: { requireAssertions: true, poll: { timeout: 180_000, interval: 100 } },
  },
};
