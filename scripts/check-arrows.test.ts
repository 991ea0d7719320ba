import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { execaNode } from "execa";
import { expect, onTestFinished, test } from "vitest";

const script = fileURLToPath(new URL("check-arrows.mjs", import.meta.url));

/** Checks a repository that has these files under `packages/`. */
function check(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), "arrows-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const manifests = Object.keys(files).map((path) => [`${path.split("/")[0]}/package.json`, "{}"]);
  for (const [path, content] of [...manifests, ...Object.entries(files)]) {
    const file = join(root, "packages", path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
  return execaNode(script, [root], { reject: false });
}

const needs = (kind: string, name: string) => JSON.stringify({ [kind]: { [name]: "*" } });

test("allows the table's arrows, anything in tests, and imports that are only talked about", async () => {
  const outcome = await check({
    "core/src/a.ts": `// import "node:fs";\nexport const sample = 'import "@awf/cli"';`,
    "core/src/a.test.ts": 'import "node:fs"; import "@awf/engine";',
    "core/src/test-support/b.ts": 'import "node:fs";',
    "wfa/src/deep/a.ts": 'import type { A } from "@awf/core"; import "node:fs"; import "../b.ts";',
    "engine/package.json": needs("dependencies", "@awf/wfa"),
    "harness-codex/package.json": needs("devDependencies", "@awf/scripted-model"),
    "cli/src/view.tsx": 'import "@awf/engine"; export const view = <b>hi</b>;',
  });
  expect(outcome).toMatchObject({ exitCode: 0, stderr: "" });
});

test.for([
  ["client/src/a.ts", '\nimport "@awf/engine";', "src/a.ts:2: client may not import engine"],
  ["client/src/a.ts", 'export * from "@awf/engine/deep";', "may not import engine"],
  ["client/src/a.ts", "await import(`@awf/engine`);", "may not import engine"],
  ["client/src/a.ts", 'type A = import("@awf/engine").A;', "may not import engine"],
  ["client/src/a.cjs", 'require("@awf/engine");', "may not import engine"],
  ["client/src/a.ts", 'import "../../core/src/index.ts";', "outside the package"],
  ["client/package.json", needs("peerDependencies", "@awf/engine"), "may not import engine"],
  ["core/src/a.ts", 'import "node:sqlite";', "core is pure"],
  ["core/src/a.ts", 'import "fs";', "core is pure"],
  ["core/src/a.ts", 'process.getBuiltinModule("node:v8");', "core is pure"],
  ["core/src/snapshots/bytes.ts", 'process.getBuiltinModule("node:fs");', "core is pure"],
  ["extras/package.json", "{}", "unknown package"],
])("refuses %s with %j", async ([path, content, problem]) => {
  const outcome = await check({ [path]: content });
  expect(outcome).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(problem) });
});

test("refuses a cycle", async () => {
  const outcome = await check({
    "core/package.json": needs("devDependencies", "@awf/workflow"),
    "workflow/src/a.ts": 'import "@awf/core";',
  });
  expect(outcome).toMatchObject({ exitCode: 1, stderr: "cycle: core -> workflow -> core" });
});
