import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { SLOW_TESTS } from "../scripts/quick-tests.config.ts";
import base from "../vitest.config.ts";

// What `npm run test:all` has beyond `npm test`.
export default {
  ...base,
  root: fileURLToPath(new URL("..", import.meta.url)),
  test: {
    ...base.test,
    include: SLOW_TESTS,
    // These tests wait more than the quick ones do, for harnesses and timers.
    maxWorkers: availableParallelism() + 2,
  },
};
