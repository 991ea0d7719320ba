import { defineConfig } from "vitest/config";

// Tests import other packages' source; only tests that spawn `awf` or `wfa` need a build.
const conditions = ["@awf/source", "node"];

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: ["{packages,examples,scripts}/**/*.test.{ts,tsx}"],
    // Limits for a hung test, not a measure of speed: real harnesses start slowly on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 60_000, interval: 20 } },
  },
});
