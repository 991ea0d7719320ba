import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { packsOf } from "./packs.ts";
import type { Plugin, PluginBuild } from "./plugin.ts";

/** The arguments that `src/start/chunk-loader.ts` passes to a chunk. */
const PARAMETERS = "module,require,__import,__url";
/** What esbuild writes for `import(` when the target has none. The brackets must still match. */
const LOWERED_IMPORT = /Promise\.resolve\(\)\.then\(\(\)=>__toESM\d*\(require\(/g;
/** esbuild's copy of the exports. It is removed, because it adds a second getter to each export. */
const COPIED_EXPORTS = /(?<=;module\.exports=)__toCommonJS\d*(?=\(\w+_exports\))/;
const CHUNK_NAME = /(?<=(?:require|__import)\("\.\/)[\w.-]+(?="\))/g;
/**
 * esbuild cannot convert a top-level `await` to CommonJS, so the `await` is disguised as this call.
 */
const AWAIT = "__topLevelAwait(";

/**
 * Rewrites each chunk as a function, since V8 caches no ES module on Node 20. esbuild splits only
 * ES modules, so this comes after the bundling. Each file is then an object of such functions, and
 * `./run.js#chunk-A.js` names one that shares its file.
 */
export const chunkFunctions: Plugin = {
  name: "chunk-functions",
  setup(build) {
    build.onLoad({ filter: /yoga-layout\/dist\/src\/index\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace("await loadYoga()", `${AWAIT}loadYoga())`),
    }));
    build.onEnd(async ({ outputFiles, metafile }) => {
      if (!outputFiles || !metafile) return;
      const packs = packsOf(metafile);
      const addressOf = (name: string) => (packs.has(name) ? `${packs.get(name)}#${name}` : name);
      const members = await Promise.all(
        outputFiles.map(async ({ path, text }) => {
          const name = basename(path);
          const code = (await asFunction(build, name, text)).replace(CHUNK_NAME, addressOf);
          return { file: packs.get(name) ?? name, code: `"${name}":${code}` };
        }),
      );
      for (const output of outputFiles.splice(0)) {
        const own = members.filter(({ file }) => file === basename(output.path));
        if (own.length === 0) continue;
        output.contents = Buffer.from(`({${own.map(({ code }) => code).join(",\n")}})`);
        outputFiles.push(output);
      }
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
  const body = code
    .replace(LOWERED_IMPORT, "((__import(")
    .replace(COPIED_EXPORTS, "")
    .replace(AWAIT, "await(");
  return asciiOnly(`${awaits ? "async " : ""}function(${PARAMETERS}){"use strict";${body}\n}`);
}

/**
 * ASCII is the quickest to load. esbuild escapes strings, but not regular expressions or comments.
 */
function asciiOnly(code: string): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return code.replace(/[\u0080-\uffff]/g, escaped);
}
