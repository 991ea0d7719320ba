import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import base from "../vitest.config.ts";

/** Of the tests through the built `awf`, those that cover the main job and each SQLite driver. */
const MAIN_JOB = ["continuing", "demo", "kept-records", "people", "pi", "rehearsal", "serve"];

export const SLOW_TESTS: string[] = [
  `packages/e2e/cli/!(${MAIN_JOB.join("|")}).test.ts`,
  "{packages,examples,scripts}/**/{conformance,*simulation,never-repeats,*-sweep,drills,soak,crashes}.test.ts",
  "packages/harness-acp/src/{codex-acp,opencode}.test.ts",
  "examples/custom-adapter/**/*.test.ts",
  "packages/e2e/release/**/*.test.ts",
];

// `npm test`. What it leaves to `npm run test:all` takes four times as long as the rest.
export default defineConfig({
  ...base,
  root: fileURLToPath(new URL("..", import.meta.url)),
  test: {
    ...base.test,
    exclude: [...(base.test?.exclude ?? []), ...SLOW_TESTS],
  },
});
