import { defineConfig } from "tsup";
import { licenceBanner } from "../../scripts/bundled-licences.ts";
import { library } from "../../tsup.base.ts";

export default defineConfig([
  // The two builds run at once, so neither may clean the other's output.
  { ...library(["src/index.ts"]), clean: ["!page/**"] },
  {
    entry: { page: "page/main.tsx", link: "page/link/main.tsx" },
    outDir: "dist/page",
    tsconfig: "page/tsconfig.json",
    publicDir: "page/public",
    format: "esm",
    platform: "browser",
    target: ["chrome111", "firefox115", "safari16.4"],
    noExternal: [/^@awf\//],
    splitting: false,
    minify: true,
    clean: true,
    silent: true,
    esbuildPlugins: [licenceBanner],
    esbuildOptions(options) {
      // The Markdown parser's build for browsers decodes entities with `innerHTML`, which the
      // page's security policy forbids. Its build for workers has a table of them.
      options.conditions = ["@awf/source", "worker"];
      options.jsx = "automatic";
      options.jsxImportSource = "preact";
    },
  },
]);
