import { fileURLToPath } from "node:url";
import { defaultExclude, defineConfig } from "vitest/config";
import base from "../vitest.config.ts";

/** Of the tests through the built `awf`, those that cover the main job and each SQLite driver. */
const MAIN_JOB = ["continuing", "demo", "kept-records", "people", "pi", "rehearsal", "serve"];

/** The names of the slow test files, in any package. */
export const SLOW: readonly string[] = [
  "conformance",
  "simulation",
  "never-repeats",
  "crash-sweep",
  "soak",
  "crashes",
];

// `npm test`. What it leaves to `npm run test:all` takes four times as long as the rest.
export default defineConfig({
  ...base,
  root: fileURLToPath(new URL("..", import.meta.url)),
  test: {
    ...base.test,
    exclude: [
      ...defaultExclude,
      `packages/cli/e2e/!(${MAIN_JOB.join("|")}).test.ts`,
      `**/{${SLOW.join(",")}}.test.ts`,
      "packages/harness-acp/src/{codex-acp,opencode}.test.ts",
      "examples/custom-adapter/**",
      "scripts/release/**",
    ],
  },
});
