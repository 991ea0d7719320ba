import { fileURLToPath } from "node:url";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import base from "../../vitest.config.ts";

/** The 200 runs use the cores while the other tests wait for leases to lapse. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isLongest = ({ moduleId }: TestSpecification) => Number(moduleId.includes("many-runs"));
    return files.toSorted((a, b) => isLongest(b) - isLongest(a));
  }
}

// The tests that need Postgres and Temporal. `npm test` does not see them.
export default {
  ...base,
  root: fileURLToPath(new URL("../..", import.meta.url)),
  test: {
    ...base.test,
    include: ["scripts/cluster/test/*.spec.ts"],
    globalSetup: "scripts/cluster/test/shared-servers.ts",
    maxWorkers: 2,
    sequence: { sequencer: LongestFirst },
    testTimeout: 300_000,
    expect: { requireAssertions: true, poll: { timeout: 180_000, interval: 100 } },
  },
};
