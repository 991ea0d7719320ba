import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Plugin } from "./plugin.ts";

/** Writes the files that Node loads itself, and that load the chunks. */
export const startFiles: Plugin = {
  name: "start-files",
  setup(build) {
    const { outdir = "dist" } = build.initialOptions;
    build.onEnd(async () => {
      await mkdir(outdir, { recursive: true });
      await build.esbuild.build({
        entryPoints: ["src/start/start.ts"],
        outdir,
        bundle: true,
        format: "cjs",
        platform: "node",
        target: "node20",
      });
      await writeFile(join(outdir, "package.json"), '{ "type": "commonjs" }\n');
      const thread = 'require("./start.js").startWatchdogThread();\n';
      await writeFile(join(outdir, "watchdog-thread.js"), thread);
    });
  },
};
