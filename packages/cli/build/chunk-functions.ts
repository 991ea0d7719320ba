import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import type { Plugin, PluginBuild } from "./plugin.ts";

/** What `src/start/chunk-loader.ts` calls a chunk with. */
const PARAMETERS = "module,require,__import,__url";
/** What esbuild writes for `import(` when the target has none. The brackets must still match. */
const LOWERED_IMPORT = /Promise\.resolve\(\)\.then\(\(\)=>__toESM\d*\(require\(/g;
/** esbuild makes no CommonJS of a top-level `await`, so one passes through it as this call. */
const AWAIT = "__topLevelAwait(";

/**
 * Rewrites each chunk as a function that V8 can cache, which it cannot do for an ES module on
 * Node 20. esbuild splits only ES modules, so this comes after the bundling.
 */
export const chunkFunctions: Plugin = {
  name: "chunk-functions",
  setup(build) {
    build.onLoad({ filter: /yoga-layout\/dist\/src\/index\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace("await loadYoga()", `${AWAIT}loadYoga())`),
    }));
    build.onEnd(async ({ outputFiles = [] }) => {
      const chunks = outputFiles.map(async (file) => {
        file.contents = Buffer.from(await asFunction(build, basename(file.path), file.text));
      });
      await Promise.all(chunks);
    });
  },
};

async function asFunction({ esbuild }: PluginBuild, name: string, source: string): Promise<string> {
  const { code } = await esbuild.transform(source, {
    sourcefile: name,
    format: "cjs",
    target: "node20",
    minifyWhitespace: true,
    define: { "import.meta.url": "__url" },
    supported: { "dynamic-import": false },
  });
  const awaits = code.includes(AWAIT);
  if (awaits && name.startsWith("chunk-"))
    throw new Error(`${name} awaits at its top level, so only \`import()\` may load it.`);
  const body = code.replace(LOWERED_IMPORT, "((__import(").replace(AWAIT, "await(");
  return asciiOnly(`(${awaits ? "async " : ""}function(${PARAMETERS}){"use strict";${body}\n})`);
}

/** esbuild escapes strings, but not regular expressions or comments. */
function asciiOnly(code: string): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return code.replace(/[\u0080-\uffff]/g, escaped);
}
