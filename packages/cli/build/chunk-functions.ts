import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { rollup } from "rollup";
import { packsOf } from "./packs.ts";
import type { Plugin } from "./plugin.ts";

/** The arguments that `src/start/chunk-loader.ts` passes to a chunk. */
const PARAMETERS = "exports,require,__import,__url";
/** CommonJS has no top-level `await`, so the `await` is disguised as this call for the conversion. */
const AWAIT = "__topLevelAwait(";
/** esbuild's `import * as`. With no prototype, V8 makes no new shape for each of its members. */
const NAMESPACE = /(\w+_exports\d*)=\{\};__export\(\1,\{/g;
const BARE_NAMESPACE = "$1={__proto__:null};__export($1,{__proto__:null,";
const CHUNK_NAME = /(?<=(?:require|__import)\(["']\.\/)[\w.-]+(?=["']\))/g;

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
          const code = (await asFunction(name, text)).replace(CHUNK_NAME, addressOf);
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

async function asFunction(name: string, source: string): Promise<string> {
  const code = await asCommonJs(name, source.replace(NAMESPACE, BARE_NAMESPACE));
  const awaits = code.includes(AWAIT);
  if (awaits && name.startsWith("chunk-"))
    throw new Error(`${name} awaits at its top level, so only \`import()\` may load it.`);
  const body = code.replace(AWAIT, "await(");
  return asciiOnly(`${awaits ? "async " : ""}function(${PARAMETERS}){${body}\n}`);
}

/** Rollup exports plain properties. esbuild's getters are slower both to set up and to call. */
async function asCommonJs(name: string, source: string): Promise<string> {
  const bundle = await rollup({
    input: name,
    external: (_, importer) => importer !== undefined,
    makeAbsoluteExternalsRelative: false,
    treeshake: false,
    logLevel: "silent",
    plugins: [
      {
        name: "chunk",
        resolveId: (id) => id,
        load: () => source,
        renderDynamicImport: () => ({ left: "__import(", right: ")" }),
        resolveImportMeta: (property) => {
          if (property === "url") return "__url";
          throw new Error(
            `${name} uses more of \`import.meta\` than \`url\`, which is all that a chunk has.`,
          );
        },
      },
    ],
  });
  const { output } = await bundle.generate({
    format: "cjs",
    exports: "named",
    esModule: false,
    compact: true,
  });
  return output[0].code;
}

/**
 * ASCII is the quickest to load. esbuild escapes strings, but not regular expressions or comments.
 */
function asciiOnly(code: string): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return code.replace(/[\u0080-\uffff]/g, escaped);
}
