import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Plugin } from "./plugin.ts";

const JITI = createRequire(import.meta.url).resolve("jiti");
const NODES_REQUIRE = /createRequire\(import\.meta\.url\)\(("jiti"|"better-sqlite3")\)/g;

/**
 * jiti and Babel are separate entries, or esbuild would inline them in the chunk that `require`s
 * them.
 */
export const JITI_ENTRIES: Record<string, string> = {
  jiti: JITI,
  babel: join(dirname(JITI), "../dist/babel.cjs"),
};

/**
 * Routes jiti, its Babel and better-sqlite3 through the chunk loader, which caches their compiled
 * code.
 */
export const cachedPackages: Plugin = {
  name: "cached-packages",
  setup(build) {
    const edit = (filter: RegExp, loader: "js" | "ts", change: (source: string) => string) =>
      build.onLoad({ filter }, async ({ path }) => {
        const source = await readFile(path, "utf8");
        const contents = change(source);
        if (contents === source) throw new Error(`${path} loads its package in a new way.`);
        return { contents, loader };
      });

    edit(/\/src\/(project\/compiler|driver)\.ts$/, "ts", (source) =>
      source
        .replace(NODES_REQUIRE, "require($1)")
        .replace('require("jiti")', 'require("./jiti.js").default'),
    );
    edit(/\/jiti\/lib\/jiti\.cjs$/, "js", (source) =>
      source.replace('require("../dist/babel.cjs")', 'require("./babel.js").default'),
    );
    build.onResolve({ filter: /^(\.\/(jiti|babel)\.js|better-sqlite3)$/ }, ({ path }) => ({
      path,
      external: true,
    }));
  },
};
