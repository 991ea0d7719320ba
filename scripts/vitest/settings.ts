import { fileURLToPath } from "node:url";
import type { TestUserConfig, ViteUserConfig } from "vitest/config";
import { LongestFirst } from "./longest-first.ts";

const fromRoot = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

// Tests import other packages' source; only tests that spawn `awf` or `wfa` need a build.
const conditions = ["@awf/source", "node"];

/** The settings that every suite has, with `test` laid over them. */
export function suite(test: TestUserConfig): ViteUserConfig {
  return {
    root: fromRoot(""),
    resolve: {
      conditions,
      alias: [
        // The engine is tested through the package that depends on it, which pnpm cannot link back.
        { find: /^@awf\/testing$/, replacement: fromRoot("packages/testing/src/index.ts") },
        {
          find: /^@awf\/testing\/internal$/,
          replacement: fromRoot("packages/testing/src/internal.ts"),
        },
        // Test support is never published, so no package exports it.
        {
          find: /^@awf\/([\w-]+)\/test-support\/(.+)$/,
          replacement: fromRoot("packages/$1/src/test-support/$2.ts"),
        },
      ],
    },
    ssr: { resolve: { conditions } },
    test: {
      sequence: { sequencer: LongestFirst },
      // Limits for a hung test, not a measure of speed: real harnesses start slowly on a busy machine.
      testTimeout: 300_000,
      hookTimeout: 120_000,
      expect: { requireAssertions: true, poll: { timeout: 60_000, interval: 100 } },
      experimental: { fsModuleCache: true },
      ...test,
    },
  };
}
