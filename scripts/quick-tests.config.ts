import { fileURLToPath } from "node:url";
import { defaultExclude, defineConfig } from "vitest/config";
import base from "../vitest.config.ts";

/** Of the tests through the built `awf`, those that cover the main job and each SQLite driver. */
const MAIN_JOB = ["continuing", "demo", "kept-records", "people", "pi", "rehearsal", "serve"];

// `npm test`. What it leaves to `npm run test:all` takes four times as long as the rest.
export default defineConfig({
  ...base,
  root: fileURLToPath(new URL("..", import.meta.url)),
  test: {
    ...base.test,
    exclude: [
      ...defaultExclude,
      `packages/cli/e2e/!(${MAIN_JOB.join("|")}).test.ts`,
      "**/{conformance,simulation,crash-sweep,soak,crashes}.test.ts",
      "examples/custom-adapter/**",
    ],
  },
});
