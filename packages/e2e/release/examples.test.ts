import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../../scripts/packaging/packages.mjs";
import { releasedSource } from "./released.mjs";
import { userProject } from "./user-project.ts";

const FROZEN = [
  "examples",
  "packages/cli/templates",
  "packages/cli/e2e/test-support",
  "package.json",
  "tsconfig.base.json",
];
const TODAYS = ["examples/node_modules", "examples/slack-bot/node_modules", "packages/cli/bin"];

/** Slow, and about the examples' own code: today's copies of these run with the other tests. */
const LEFT_OUT = [
  "examples/custom-adapter/opencode.test.ts",
  "examples/custom-adapter/acp/session.test.ts",
  "examples/slack-bot/crashes.test.ts",
];

/** The release's examples and templates, in a project that has upgraded to today's awf. */
async function upgradedProject() {
  const [source, project] = [await releasedSource(), userProject()];
  for (const path of FROZEN)
    cpSync(join(source, path), join(project.dir, path), { recursive: true });
  for (const path of TODAYS) symlinkSync(join(ROOT, path), join(project.dir, path));
  return project;
}

test("the released examples and templates fit today's types", async () => {
  const { dir, tool } = await upgradedProject();
  // A user has the built declarations, and not our source.
  const config = { extends: "./examples/tsconfig.json", compilerOptions: { customConditions: [] } };
  writeFileSync(join(dir, "tsconfig.json"), JSON.stringify(config));
  const { stdout } = await tool("tsc", ["--listFiles"]);
  expect(stdout).toContain("templates/hello.ts");
  expect(stdout).toContain("workflow/dist/index.d.ts");
});

test("the released examples and templates pass their own tests on today's packages", async () => {
  const { dir, tool } = await upgradedProject();
  await tool("tsup", ["src/main.ts", "--format=esm", "--target=node20"], "examples/slack-bot");
  writeFileSync(
    join(dir, "vitest.config.mjs"),
    `export default { test: {
      include: ["{examples,packages}/**/*.test.ts"],
      exclude: ["**/node_modules/**", ...${JSON.stringify(LEFT_OUT)}],
      server: { deps: { external: [/\\/dist\\//] } },
      maxWorkers: 2,
      testTimeout: 240_000,
      expect: { requireAssertions: true, poll: { timeout: 60_000, interval: 100 } },
    } };`,
  );
  await tool("vitest", [
    "run",
    "--reporter=default",
    "--reporter=json",
    "--outputFile=result.json",
  ]);
  const { testResults } = JSON.parse(readFileSync(join(dir, "result.json"), "utf8"));
  // The release has this many files of tests, less those left out.
  expect(testResults).toHaveLength(12);
});
