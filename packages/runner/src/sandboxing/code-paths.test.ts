import { mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { loadFile } from "../loading/load-file.ts";
import { type Files, scratchFolder } from "../test-support/scratch-folder.ts";
import { codePaths } from "./code-paths.ts";

const warn = (message: string) => expect.unreachable(message);

async function guardedIn(files: Files) {
  const { dir, home } = await scratchFolder(files);
  const list = () =>
    codePaths([join(dir, "flow.ts")], { home, warn })
      .map((path) => relative(dir, path))
      .filter((path) => !path.startsWith(".."))
      .sort();
  return { dir, home, list, paths: list() };
}

test("imports count, also those not reached yet; types and quoted code do not", async () => {
  const { paths } = await guardedIn({
    "flow.ts": `import { z } from "zod"; import { a } from "./lib/a.ts"; import type { T } from "./types.ts";
      export default [z, a, () => import("./later.ts"), 'Fix: import x from "./src.ts"'];`,
    "lib/a.ts": 'export { default as a } from "../data.json";',
    "data.json": "{}",
    "later.ts": "",
    "types.ts": "",
    "src.ts": "",
  });
  expect(paths).toEqual([
    "data.json",
    "flow.ts",
    "later.ts",
    "lib/a.ts",
    "lib/node_modules",
    "node_modules",
  ]);
});

test("so does each absent name that the loader would prefer, and it loads past their stand-ins", async () => {
  const { dir, home, list, paths } = await guardedIn({
    "flow.ts": `import a from "./a"; import b from "./b.js"; import c from "./c";
      export default a + b + c;`,
    "a.ts": 'export default "a";',
    "b.ts": 'export default "b";',
    "c/index.ts": 'export default "c";',
  });
  const files = ["a.ts", "b.ts", "c/index.ts", "flow.ts"];
  const candidatesFor = ["a", "a.js", "a.mjs", "b.js", "b.js.ts", "c.ts", "c/index.js"];
  expect(paths).toEqual(expect.arrayContaining([...files, ...candidatesFor]));
  expect(paths).not.toContain("a.tsx");

  for (const path of paths) if (!files.includes(path)) mkdirSync(join(dir, path));
  expect(await loadFile("workflow", "flow.ts", { base: dir, home, warn })).toBe("abc");
  expect(list()).toEqual(paths);
});

test("a package's name brings in the settings that could send it to a local file", async () => {
  const { paths } = await guardedIn({
    "flow.ts": 'import steps from "@/steps"; export default steps;',
    "tsconfig.json": '\uFEFF{ // "extends": "./old.json",\n "extends": [/* ] */ "./base.json"], }',
    "base.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    "src/steps.ts": "export default 1;",
  });
  expect(paths).toEqual(
    expect.arrayContaining([
      "package.json",
      "tsconfig.json",
      "base.json",
      "src/steps.ts",
      "src/steps.js",
    ]),
  );
});
