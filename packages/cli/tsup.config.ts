import { defineConfig, type Options } from "tsup";
import * as locales from "zod/v4/locales";
import { library } from "../../tsup.base.ts";

/** zod's translations are half of its code, so the bundle reads them from zod when one is asked for. */
const lazyLocales: NonNullable<Options["esbuildPlugins"]>[number] = {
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

// Start-up is paid on every call, so all that a common call needs is bundled, in chunks that load
// with their command. yargs and jiti stay outside: both read files from their own folders.
export default defineConfig({
  ...library(["src/main.ts"]),
  splitting: true,
  // Less to scan at each start. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  noExternal: [/^@awf\//, /^zod(\/|$)/, "nanoid", "yargs-parser"],
  // Bundled CommonJS asks for Node's own modules through `require`.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
  esbuildPlugins: [lazyLocales],
  esbuildOptions(options) {
    options.conditions = ["@awf/source"];
  },
});
