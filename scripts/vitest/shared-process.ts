// Runs before each test file that shares its process, so that the next file finds it unchanged.
import { readFileSync } from "node:fs";
import { afterAll, expect, vi } from "vitest";

const { testPath = "" } = expect.getState();
if (/\bvi\.(mock|doMock|resetModules)\(/.test(readFileSync(testPath, "utf8"))) {
  throw new Error(
    `${testPath} replaces modules that other test files share. ` +
      "Add it to `NEEDS_OWN_PROCESS` in vitest.config.ts.",
  );
}

const cwd = process.cwd();
const env = { ...process.env };

afterAll(() => {
  vi.useRealTimers().unstubAllEnvs().unstubAllGlobals();
  for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
});
