import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "tsup";
import { afterAll, beforeAll } from "vitest";

/** Bundles a script of this folder before the file's tests, so that any Node can run it. */
export function bundled(script: string): string {
  const outDir = mkdtempSync(join(tmpdir(), "awf-harness-"));
  beforeAll(() =>
    build({
      entry: { script: fileURLToPath(new URL(script, import.meta.url)) },
      outDir,
      config: false,
      silent: true,
      format: "esm",
      target: "node20",
      noExternal: [/^@awf/, "execa"],
      // Bundled CommonJS asks for Node's own modules through `require`.
      banner: {
        js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);',
      },
      outExtension: () => ({ js: ".mjs" }),
      esbuildOptions: (options) => {
        options.conditions = ["@awf/source"];
      },
    }),
  );
  afterAll(() => rmSync(outDir, { recursive: true }));
  return join(outDir, "script.mjs");
}
