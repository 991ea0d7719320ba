import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { emptyProject, expectLightInstall, expectRehearsal } from "./empty-project.ts";
import { PNPM, ROOT } from "./packages.mjs";
import { expectRunOnCodex } from "./real-codex.ts";
import { tarballsIn } from "./tarballs.mjs";

const folder = inject("tarballs");

/** At the versions that the workspace has, so that a new release of one breaks nothing here. */
const tools = ["typescript", "vitest", "@types/node"].map((name) => {
  const manifest = readFileSync(join(ROOT, "node_modules", name, "package.json"), "utf8");
  return `${name}@${JSON.parse(manifest).version}`;
});

// Each test goes on from the one before, as a user would.
describe.each([
  ["npm", "npm"],
  ["pnpm", PNPM],
])("the tarballs, installed with %s", (name, program) => {
  const project = emptyProject(name);
  // The one install script among them compiles better-sqlite3, which this Node does not need.
  const add = (packages: string[]) =>
    project.run(program, ["add", "--ignore-scripts", ...packages]);

  beforeAll(async () => {
    const settings = "pnpm-workspace.yaml";
    if (name === "pnpm") copyFileSync(join(folder, settings), join(project.cwd, settings));
    await add(tarballsIn(folder));
  });

  test("take under 50 MB", () => expectLightInstall(project));
  test("write hello.ts and rehearse it", () => expectRehearsal(project));
  test("run it on the real codex", () => expectRunOnCodex(project));

  describe("beside TypeScript and vitest", () => {
    beforeAll(async () => {
      await add(["--save-dev", ...tools]);
    });

    test("check its types", async () => {
      // The libraries' declarations are checked too, and must not have decayed to `any`.
      const compilerOptions = { strict: true, module: "nodenext", noEmit: true, types: ["node"] };
      const config = { compilerOptions, exclude: ["hello.test.ts"] };
      writeFileSync(join(project.cwd, "tsconfig.json"), JSON.stringify(config));
      const misuse = [
        'import { testWorkflow } from "@awf/testing";',
        'import hello from "./hello.js";',
        "// @ts-expect-error",
        "(await testWorkflow(hello, {})).value.text satisfies number;",
      ];
      writeFileSync(join(project.cwd, "misuse.ts"), misuse.join("\n"));
      expect((await project.npx("tsc")).stdout).toBe("");
      const withTest = { compilerOptions: { ...compilerOptions, skipLibCheck: true } };
      writeFileSync(join(project.cwd, "tsconfig.json"), JSON.stringify(withTest));
      expect((await project.npx("tsc")).stdout).toBe("");
    });

    test("pass its test", async () => {
      expect((await project.npx("vitest", "run")).stdout).toMatch(/Tests +(\d+) passed \(\1\)/);
    });
  });
});
