import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { loadBetterSqlite } from "./better-sqlite.ts";
import { builtIn } from "./built-ins.ts";
import type { CodeCache } from "./code-cache.ts";

interface Chunk {
  readonly exports: unknown;
  /** A promise, if the chunk awaits at its top level. */
  finished?: unknown;
}

type ChunkFunction = (
  exports: unknown,
  require: ChunkLoader["require"],
  importLater: ChunkLoader["import"],
  url: string,
) => unknown;

/**
 * Runs the bundle's chunks, in the form that `build/chunk-functions.ts` gives them. Node's own
 * loaders are slower, and on Node 20 they compile everything anew in each process.
 */
export class ChunkLoader {
  readonly #folder: string;
  readonly #url: string;
  readonly #cache: CodeCache;
  readonly #files = new Map<string, Record<string, ChunkFunction>>();
  readonly #chunks = new Map<string, Chunk>();

  constructor(folder: string, cache: CodeCache) {
    this.#folder = folder;
    this.#url = pathToFileURL(folder).href;
    this.#cache = cache;
  }

  readonly require = (specifier: string): unknown => {
    if (specifier.startsWith("./")) return this.#load(specifier).exports;
    if (specifier === "better-sqlite3") return loadBetterSqlite(this.#cache);
    return builtIn(specifier) ?? require(specifier);
  };

  /** Code from a cache cannot call `import()` without a warning, so this file calls it instead. */
  readonly import = async (specifier: string): Promise<unknown> => {
    if (!specifier.startsWith("./")) return import(specifier);
    // As with `import()`, the caller goes on before the chunk runs.
    await undefined;
    const chunk = this.#load(specifier);
    await chunk.finished;
    return chunk.exports;
  };

  #load(specifier: string): Chunk {
    const known = this.#chunks.get(specifier);
    if (known) return known;
    const [file = "", name = file] = specifier.slice(2).split("#");
    const run = this.#functionsIn(file)[name];
    if (!run) throw new Error(`awf was replaced in ${this.#folder} while it ran. Run it again.`);
    const chunk: Chunk = { exports: {} };
    this.#chunks.set(specifier, chunk);
    try {
      chunk.finished = run(chunk.exports, this.require, this.import, `${this.#url}/${file}`);
    } catch (error) {
      this.#chunks.delete(specifier);
      throw error;
    }
    return chunk;
  }

  #functionsIn(file: string): Record<string, ChunkFunction> {
    const known = this.#files.get(file);
    if (known) return known;
    const path = `${this.#folder}/${file}`;
    const functions = this.#cache.evaluate(file, path, readFileSync(path));
    this.#files.set(file, functions as Record<string, ChunkFunction>);
    return functions as Record<string, ChunkFunction>;
  }
}
