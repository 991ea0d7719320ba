import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { defineConfig } from "tsup";
import * as locales from "zod/v4/locales";
import { licenceFile } from "../../scripts/bundled-licences.ts";
import { library } from "../../tsup.base.ts";
import { cachedPackages, JITI_ENTRIES } from "./build/cached-packages.ts";
import { chunkFunctions } from "./build/chunk-functions.ts";
import type { Plugin } from "./build/plugin.ts";
import { startFiles } from "./build/start-files.ts";

const JSONC_PARSER = createRequire(new URL("../harness-cursor/", import.meta.url)).resolve(
  "jsonc-parser/lib/esm/main.js",
);

/** zod's translations are half of its code, so the bundle reads them from zod when one is asked for. */
const lazyLocales: Plugin = {
  name: "lazy-zod-locales",
  setup(build) {
    build.onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({
      contents: [
        'import { createRequire } from "node:module";',
        'const locale = (name) => () => createRequire(import.meta.url)("zod/v4/locales")[name]();',
        ...Object.keys(locales).map((name) => `export const ${name} = locale("${name}");`),
      ].join("\n"),
    }));
  },
};

/** jsonc-parser's formatter is not used, but its table of 1,200 strings would be made at each start. */
const noJsonFormatter: Plugin = {
  name: "no-json-formatter",
  setup(build) {
    build.onResolve({ filter: /^\.\/string-intern$/ }, ({ resolveDir }) => ({
      path: `${resolveDir}/string-intern.js`,
      sideEffects: false,
    }));
  },
};

/** With DEV=true in the environment, ink would load React's developer tools, which are not shipped. */
const noDevtools: Plugin = {
  name: "no-ink-devtools",
  setup(build) {
    build.onLoad({ filter: /ink\/build\/reconciler\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replaceAll("isDev()", "false"),
    }));
  },
};

/** Ink keeps every text that it has measured, so a view with clocks in it would grow all day. */
const boundedInkCaches: Plugin = {
  name: "bounded-ink-caches",
  setup(build) {
    build.onLoad({ filter: /ink\/build\/(measure|wrap)-text\.js$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      const contents = source
        .replace("cache.set(", "if (cache.size > 1000) cache.clear(); cache.set(")
        .replace("cache[cacheKey] = wrappedText;", "");
      if (contents === source) throw new Error(`${path} has changed: see if it still leaks.`);
      return { contents };
    });
  },
};

// Start-up is paid on every call, so all that a common call needs is bundled, in chunks that load
// with their command. yargs stays outside: it reads files from its own folder.
// A chunk `require`s what is not bundled, so any other ES module must come by `import()`.
// The engine `require`s the JSON Schema validator when it is needed, so that is a dependency too.
export default defineConfig({
  ...library([]),
  entry: {
    main: "src/main.ts",
    "blocked-attempt": "../runner/src/watchdog/blocked-attempt.ts",
    ...JITI_ENTRIES,
  },
  splitting: true,
  // Less to scan at each start. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  external: ["@awf/sandbox"],
  noExternal: [/^@awf\/(?!sandbox$)/, /^zod(\/|$)/, "nanoid", "yargs-parser", /^@cfworker\//],
  // Picks React's production build.
  define: { "process.env.NODE_ENV": '"production"' },
  esbuildPlugins: [
    lazyLocales,
    noJsonFormatter,
    noDevtools,
    boundedInkCaches,
    cachedPackages,
    licenceFile,
    chunkFunctions,
    startFiles,
  ],
  esbuildOptions(options) {
    options.jsx = "automatic";
    options.conditions = ["@awf/source"];
    // Its main entry loads its own files through a `require` that a bundler cannot follow.
    options.alias = { "jsonc-parser": JSONC_PARSER };
  },
});
