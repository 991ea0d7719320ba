/**
 * The folders whose quick tests need nothing of a newer Node, so CI runs them only on the oldest.
 * The other tests through the built `awf` run the same code on Node 24.
 */
export const TESTED_ONCE = [
  "packages/core",
  "packages/engine",
  "packages/harness",
  "packages/harness-claude",
  "packages/harness-codex",
  "packages/harness-cursor",
  "packages/scripted-model",
  "packages/testing",
  "packages/wfa",
];

/** Likewise, of the tests through the built `awf` that `npm test` runs. */
export const E2E_TESTED_ONCE = ["continuing", "people", "rehearsal", "serve"].map(
  (name) => `packages/cli/e2e/${name}.test.ts`,
);
