import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { esbuild, releasedEntries, releasedSource } from "./released.mjs";
import { userProject } from "./user-project.ts";

const source = await releasedSource();
const entries = releasedEntries(source);
const modules = entries.filter((entry) => entry.source);

test.each(entries)("$specifier still resolves, with each value that it had", async (entry) => {
  const file = createRequire(join(userProject().dir, "index.js")).resolve(entry.specifier);
  if (!entry.source) return expect(readFileSync(file, "utf8")).not.toBe("");
  const now = Object.keys(await import(file));
  expect((await valuesOf(entry.source)).filter((name) => !now.includes(name))).toEqual([]);
});

test("every released name, types included, is still in its entry's declarations", async () => {
  const { dir, tool } = userProject();
  const files = modules.map(({ specifier, report }) => {
    const names = namesIn(report);
    expect(names, specifier).not.toEqual([]);
    const file = `${specifier.replaceAll("/", "-").slice(1)}.mts`;
    writeFileSync(join(dir, file), `export type { ${names.join(", ")} } from "${specifier}";`);
    return file;
  });
  copyFileSync(join(source, "tsconfig.base.json"), join(dir, "base.json"));
  writeFileSync(join(dir, "tsconfig.json"), JSON.stringify({ extends: "./base.json", files }));
  await tool("tsc", ["--noEmit"]);
});

async function valuesOf(file: string): Promise<string[]> {
  const { metafile } = await esbuild.build({
    entryPoints: [file],
    bundle: true,
    packages: "external",
    format: "esm",
    write: false,
    metafile: true,
    logLevel: "error",
  });
  return Object.values<{ exports: string[] }>(metafile.outputs).flatMap(({ exports }) => exports);
}

/** An API report has a line for each export: a declaration, `{ name }` or `{ local as name }`. */
function namesIn(report: string): string[] {
  const lines = readFileSync(report, "utf8").matchAll(/^export (?:\{ (?:\w+ as )?|\w+ )(\w+)/gm);
  return [...new Set([...lines].map(([, name]) => name))];
}
