import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Plugin } from "./plugin.ts";

/** The watchdog's thread loads the chunk loader, and any chunk, only once an attempt is blocked. */
const blockedAttemptChunk: Plugin = {
  name: "blocked-attempt-chunk",
  setup(build) {
    build.onLoad({ filter: /\/blocked-attempt\.ts$/ }, () => ({
      contents:
        'export const { BlockedAttempt } = require("./start.js").loadInThread("./blocked-attempt.js");',
    }));
  },
};

/** Writes the files that Node loads itself: the chunks' loader, and the watchdog's thread. */
export const startFiles: Plugin = {
  name: "start-files",
  setup(build) {
    const { outdir = "dist" } = build.initialOptions;
    build.onEnd(async () => {
      await build.esbuild.build({
        entryPoints: {
          start: "src/start/start.ts",
          "watchdog-thread": "../runner/src/watchdog-thread.ts",
        },
        outdir,
        bundle: true,
        format: "cjs",
        platform: "node",
        target: "node20",
        external: ["./start.js", "better-sqlite3"],
        // `import.meta.url` is used only for `createRequire`, which also takes a path.
        define: { "import.meta.url": "__filename" },
        plugins: [blockedAttemptChunk],
      });
      // tsup cleans no hidden folder.
      await rm(join(outdir, ".code-cache"), { recursive: true, force: true, maxRetries: 3 });
      await writeFile(join(outdir, "package.json"), '{ "type": "commonjs" }\n');
    });
  },
};
