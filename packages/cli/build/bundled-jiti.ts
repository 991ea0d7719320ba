import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Plugin } from "./plugin.ts";

const JITI = createRequire(import.meta.url).resolve("jiti");
const UNSEEN_REQUIRE = 'createRequire(import.meta.url)("jiti")';

/** An entry of its own, so that it loads only when a file has to be compiled. */
export const BABEL: string = join(dirname(JITI), "../dist/babel.cjs");

/** Brings jiti and its Babel into the bundle, where their compiled code is cached. */
export const bundledJiti: Plugin = {
  name: "bundled-jiti",
  setup(build) {
    build.onLoad({ filter: /\/(load-file|config-imports)\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      if (!source.includes(UNSEEN_REQUIRE)) throw new Error(`${path} loads jiti in a new way.`);
      return { contents: source.replace(UNSEEN_REQUIRE, 'require("jiti")'), loader: "ts" };
    });
    build.onResolve({ filter: /^jiti$/ }, () => ({ path: JITI }));
    build.onLoad({ filter: /\/jiti\/lib\/jiti\.cjs$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      const contents = source.replace('("../dist/babel.cjs")', '("./babel.js").default');
      if (contents === source) throw new Error(`${path} loads Babel in a new way.`);
      return { contents };
    });
    build.onResolve({ filter: /^\.\/babel\.js$/ }, ({ path }) => ({ path, external: true }));
  },
};
