import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import base from "../../../vitest.config.ts";

// These are slow and need the registry, so the root configuration leaves them out.
export default defineConfig({
  ...base,
  root: fileURLToPath(new URL("../../..", import.meta.url)),
  test: {
    ...base.test,
    include: ["packages/e2e/packaging/*.test.ts"],
    exclude: [],
    globalSetup: "packages/e2e/packaging/pack-once.ts",
    maxWorkers: 2,
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
