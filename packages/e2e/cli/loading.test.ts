import { describe, expect, test } from "vitest";
import { type Files, scratchProject, workflowFile } from "../test-support/index.ts";

async function resultOf(files: Files, file = "flow.ts") {
  const project = await scratchProject(files);
  const { code, stdout, stderr } = await project.awf(["run", file, "--json"]);
  expect(code, stdout + stderr).toBe(0);
  return JSON.parse(stdout).value;
}

describe.each(["module", "commonjs", undefined])('in a folder of "type" %s', (type) => {
  test.each(["ts", "mts", "js", "mjs"])("a .%s file loads, with its imports", async (extension) => {
    const files = {
      ...(type && { "package.json": JSON.stringify({ type }) }),
      [`flow.${extension}`]: `import { word } from "./lib/word.${extension}";
        ${workflowFile("run: () => word,")}`,
      [`lib/word.${extension}`]: `import { z } from "zod";
        export const word = await z.string().parseAsync("loaded");`,
    };
    expect(await resultOf(files, `flow.${extension}`)).toBe("loaded");
  });
});

test("imports resolve as TypeScript has them: paths, .js for .ts, and no extension", async () => {
  const value = await resultOf({
    "tsconfig.json": '{ "extends": "./base.json", /* a comment */ }',
    "base.json": '{ "compilerOptions": { "paths": { "~/*": ["./lib/*"] } } }',
    "lib/a.ts": "export enum A { One = 1 }",
    "lib/b.ts": "export let b: number = 1; export const bump = () => b++;",
    "lib/c/index.ts": "export default 3 satisfies number;",
    "lib/d.json": '{ "d": 4 }',
    "flow.ts": `import { A } from "~/a";
      import { b, bump } from "./lib/b.js";
      import c from "./lib/c";
      import data from "./lib/d.json" with { type: "json" };
      import path from "node:path";
      ${workflowFile("run: () => [A.One, (bump(), b), c, data.d, path.basename(import.meta.url)],")}`,
  });
  expect(value).toEqual([1, 2, 3, 4, "flow.ts"]);
});

test("a tsconfig that extends a package that is not installed is no obstacle", async () => {
  const files = {
    "tsconfig.json": '{ "extends": "@gone/base" }',
    "flow.ts": workflowFile("run: () => 1,"),
  };
  expect(await resultOf(files)).toBe(1);
});

test("every way of importing zod works with nothing installed", async () => {
  const value = await resultOf({
    "flow.ts": `import * as a from "zod"; import b from "zod"; import { z as c } from "zod/v4";
      ${workflowFile('run: () => [a, b, c, z].map((zod) => zod.string().parse("ok")),')}`,
  });
  expect(value).toEqual(["ok", "ok", "ok", "ok"]);
});

test("our zod has its translations", async () => {
  const value = await resultOf({
    "flow.ts": workflowFile(`run() {
      const message = () => z.string().safeParse(1).error.issues[0].message;
      return [message(), (z.config(z.locales.de()), message())];
    }`),
  });
  expect(value).toEqual([expect.stringMatching(/^Invalid/), expect.stringMatching(/^Ungültige/)]);
});

test("installed packages load, and an installed zod wins over ours", async () => {
  const value = await resultOf({
    "node_modules/zod/package.json": '{ "type": "module", "exports": "./index.js" }',
    "node_modules/zod/index.js": 'export const copy = "theirs";',
    "node_modules/old/index.js": "module.exports = () => 1; module.exports.two = 2;",
    "flow.ts": `import { copy } from "zod"; import old, { two } from "old";
      ${workflowFile("run: () => [copy, old(), two],")}`,
  });
  expect(value).toEqual(["theirs", 1, 2]);
});

test("an edit is seen by the next run", async () => {
  const project = await scratchProject({ "flow.ts": workflowFile('run: () => "one",') });
  expect((await project.awf(["run", "flow.ts"])).stdout).toBe("one\n");
  await project.write({ "flow.ts": workflowFile('run: () => "two",') });
  expect((await project.awf(["run", "flow.ts"])).stdout).toBe("two\n");
});

test("a file that throws as it loads is run once", async () => {
  const project = await scratchProject({
    "flow.mjs": 'console.log("ran");\nthrow new Error("no");',
  });
  const { code, stdout, stderr } = await project.awf(["run", "flow.mjs"]);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "ran\n" });
  expect(stderr).toContain("at flow.mjs:2");
});

test("a JSON Schema gives flags and an id, and unknown fields only warn", async () => {
  const project = await scratchProject({
    "awf.config.ts": "export default { runtime: {} };",
    "flow.ts": workflowFile(`
      args: { type: "object", properties: { n: { type: "integer" }, m: { default: 2 } } },
      id: ({ n }) => "n" + n,
      prepare() {},
      run: (wf, args) => args,`),
  });
  const { stdout, stderr } = await project.awf(["run", "flow.ts", "--json", "--", "--n", "7"]);
  expect(JSON.parse(stdout)).toMatchObject({ ref: "flow/n7", value: { n: 7, m: 2 } });
  expect(stderr.match(/unknown field.*?\?/g)).toEqual([
    "unknown field `prepare`, which is ignored. Did you mean `args`?",
    "unknown field `runtime`, which is ignored. Did you mean `runtimes`?",
  ]);
});

test.each([
  [
    "flow.js",
    'const { tool } = require("@awf/workflow");',
    'Write `import { tool } from "@awf/workflow"`',
  ],
  ["flow.js", "module.exports = {};", "Write `export default` in place of `module.exports =`"],
  ["flow.cjs", "", "Rename it to end in .js or .ts"],
])("CommonJS in %s, `%s`, is told what to write", async (file, source, advice) => {
  const project = await scratchProject({ [file]: source });
  const { code, stderr } = await project.awf(["run", file]);
  expect(stderr).toContain(advice);
  expect(code).toBe(2);
});

test("a configuration in CommonJS is not ignored in silence", async () => {
  const project = await scratchProject({
    "awf.config.cjs": "",
    "flow.ts": workflowFile("run() {},"),
  });
  expect((await project.awf(["run", "flow.ts"])).stderr).toContain("awf.config.cjs is ignored");
});
