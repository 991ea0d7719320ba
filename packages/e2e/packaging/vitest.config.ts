import { suite } from "../../../scripts/vitest/settings.ts";

// These are slow and need the registry, so the root configuration leaves them out.
export default suite({
  include: ["packages/e2e/packaging/*.test.ts"],
  globalSetup: "packages/e2e/packaging/pack-once.ts",
  maxWorkers: 2,
  testTimeout: 900_000,
  hookTimeout: 900_000,
});
