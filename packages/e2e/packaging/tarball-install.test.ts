import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { PNPM, ROOT } from "../../../scripts/packaging/packages.mjs";
import { DEFAULT_PACKAGES, tarballsIn } from "../../../scripts/packaging/tarballs.mjs";
import { emptyProject, expectLightInstall, expectRehearsal } from "./empty-project.ts";
import { expectDoOnCodex, expectRunOnCodex } from "./real-codex.ts";

const folder = inject("tarballs");

/** At the versions that the workspace has, so that a new release of one breaks nothing here. */
const tools = ["typescript", "vitest", "@types/node"].map((name) => {
  const manifest = readFileSync(join(ROOT, "node_modules", name, "package.json"), "utf8");
  return `${name}@${JSON.parse(manifest).version}`;
});

const PASSED = /Tests +(\d+) passed \(\1\)/;

/** The oldest major version that the packages allow. */
const OLD_VITEST = "vitest@3.2.4";

/** What users may import from the default install. An export that is a bare path is not imported. */
const entryPoints = DEFAULT_PACKAGES.flatMap(({ manifest }) =>
  Object.entries(manifest.exports ?? {})
    .filter(([path, to]) => typeof to !== "string" && !path.includes("internal"))
    .map(([path]) => `${manifest.name}${path.slice(1)}`),
);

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
  test("check args against a JSON Schema", async () => {
    const workflow = [
      'import { defineWorkflow } from "@awf/workflow";',
      'const args = { type: "object", properties: { n: { type: "integer" } } } as const;',
      'export default defineWorkflow({ meta: { name: "n" }, args, run: (_, { n = 0 }) => n + 1 });',
    ];
    writeFileSync(join(project.cwd, "plain.ts"), workflow.join("\n"));
    expect((await project.npx("awf", "run", "plain.ts", "--", "--n", "1")).stdout).toBe("2");
  });
  test("run it on the real codex", () => expectRunOnCodex(project));
  test("land a task with awf do", () => expectDoOnCodex(project));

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

    // How TypeScript resolves does not depend on who installed.
    test.runIf(name === "npm")("have types under each moduleResolution", async () => {
      const { stdout: help } = await project.npx("tsc", "--all");
      const resolutions = /^--moduleResolution\n.*\none of: (.*)/m.exec(help)?.[1]?.split(", ");
      expect(resolutions).toContain("bundler");
      const imports = entryPoints.map((entry, at) => `export * as entry${at} from "${entry}";`);
      writeFileSync(join(project.cwd, "entries.ts"), imports.join("\n"));
      for (const moduleResolution of resolutions ?? []) {
        const module = moduleResolution === "bundler" ? "preserve" : moduleResolution;
        const compilerOptions = {
          strict: true,
          module,
          moduleResolution,
          noEmit: true,
          types: ["node"],
        };
        const config = { compilerOptions, files: ["entries.ts", "misuse.ts"] };
        writeFileSync(join(project.cwd, "tsconfig.json"), JSON.stringify(config));
        expect((await project.npx("tsc")).stdout, moduleResolution).toBe("");
      }
    });

    test("pass its test", async () => {
      expect((await project.npx("vitest", "run")).stdout).toMatch(PASSED);
    });
  });

  // Only npm refuses to install over a peer range that does not fit.
  test.runIf(name === "npm")("install and pass its test beside vitest 3", async () => {
    await add(["--save-dev", OLD_VITEST]);
    // When it changes a version npm may only warn of such a range, but `ls` fails on it.
    await project.run("npm", ["ls", "vitest"]);
    const { stdout } = await project.npx("vitest", "run");
    expect(stdout).toContain("v3.");
    expect(stdout).toMatch(PASSED);
  });
});
