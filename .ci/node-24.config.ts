import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defaultExclude, defineConfig } from "vitest/config";
import { SLOW } from "../scripts/quick-tests.config.ts";
import base from "../vitest.config.ts";
import { E2E_TESTED_ONCE, TESTED_ONCE } from "./tested-once.mjs";

// `npm run test:all`, less the quick tests that CI leaves to `npm test` on the machine's Node.
export default defineConfig({
  ...base,
  root: fileURLToPath(new URL("..", import.meta.url)),
  test: {
    ...base.test,
    // These tests wait more than the quick ones do, for harnesses and timers.
    maxWorkers: availableParallelism() + 2,
    exclude: [
      ...defaultExclude,
      ...E2E_TESTED_ONCE,
      ...TESTED_ONCE.map((folder) => `${folder}/**/!(${SLOW.join("|")}).test.ts`),
    ],
  },
});
