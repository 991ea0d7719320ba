import { defineConfig } from "tsup";
import { library } from "../../tsup.base.ts";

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
  esbuildOptions(options) {
    options.conditions = ["@awf/source"];
  },
});
