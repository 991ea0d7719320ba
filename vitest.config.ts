import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defaultExclude, defineConfig } from "vitest/config";
import { LongestFirst } from "./scripts/longest-first.ts";

// Tests import other packages' source; only tests that spawn `awf` or `wfa` need a build.
const conditions = ["@awf/source", "node"];

const testing = fileURLToPath(new URL("packages/testing/src/index.ts", import.meta.url));

export default defineConfig({
  resolve: {
    conditions,
    // The engine is tested through the package that depends on it, which pnpm cannot link back.
    alias: [{ find: /^@awf\/testing$/, replacement: testing }],
  },
  ssr: { resolve: { conditions } },
  test: {
    include: ["{packages,examples,scripts}/**/*.test.{ts,tsx}"],
    // These have configurations of their own, which start servers or pack tarballs first.
    exclude: [...defaultExclude, "packages/e2e/{cluster,packaging}/**"],
    // Much of a test's time goes in waiting for other processes, so each core can take more.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
    // Limits for a hung test, not a measure of speed: real harnesses start slowly on a busy machine.
    testTimeout: 300_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 60_000, interval: 100 } },
  },
});
