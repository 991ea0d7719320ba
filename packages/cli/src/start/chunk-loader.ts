import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import type { CodeCache } from "./code-cache.ts";

interface Chunk {
  exports: unknown;
  /** A promise, if the chunk awaits at its top level. */
  finished?: unknown;
}

/** Slow to load, and imported by far more commands than use them. */
const LAZY_BUILT_IN =
  /^(node:)?(assert|child_process|crypto|fs\/promises|http2?|net|os|perf_hooks|readline|stream\/.*|tty|v8|worker_threads)$/;

/**
 * Runs the bundle's chunks, each of which is one function expression: see `build/chunk-functions.ts`.
 * Node's own loaders are slower, and on Node 20 they compile everything anew in each process.
 */
export class ChunkLoader {
  readonly #folder: string;
  readonly #url: string;
  readonly #cache: CodeCache | undefined;
  readonly #chunks = new Map<string, Chunk>();

  constructor(folder: string, cache?: CodeCache) {
    this.#folder = folder;
    this.#url = pathToFileURL(folder).href;
    this.#cache = cache;
  }

  readonly require = (specifier: string): unknown => {
    if (specifier.startsWith("./")) return this.#load(specifier.slice(2)).exports;
    if (LAZY_BUILT_IN.test(specifier)) return lazyBuiltIn(specifier);
    return process.getBuiltinModule(specifier) ?? require(specifier);
  };

  /** Code from a cache cannot call `import()` without a warning, so this file calls it instead. */
  readonly import = async (specifier: string): Promise<unknown> => {
    if (!specifier.startsWith("./")) return import(specifier);
    // As with `import()`, the caller goes on before the chunk runs.
    await undefined;
    const chunk = this.#load(specifier.slice(2));
    await chunk.finished;
    return chunk.exports;
  };

  #load(name: string): Chunk {
    const known = this.#chunks.get(name);
    if (known) return known;
    const filename = `${this.#folder}/${name}`;
    const source = readFileSync(filename);
    // The build escapes all but ASCII, so there is nothing to decode.
    const compile = (cachedData?: Buffer) =>
      new Script(source.toString("latin1"), { filename, cachedData });
    const run = (this.#cache?.script(name, source, compile) ?? compile()).runInThisContext();
    const chunk: Chunk = { exports: {} };
    this.#chunks.set(name, chunk);
    try {
      chunk.finished = run(chunk, this.require, this.import, `${this.#url}/${name}`);
    } catch (error) {
      this.#chunks.delete(name);
      throw error;
    }
    return chunk;
  }
}

function lazyBuiltIn(name: string): unknown {
  let loaded: object | undefined;
  const real = (): object => (loaded ??= Object(process.getBuiltinModule(name)));
  // A function, because `assert` is one. An arrow has no property that a proxy must report.
  return new Proxy(() => undefined, {
    // Bundlers ask this of everything that they import.
    get: (_, key) => (key === "__esModule" ? undefined : Reflect.get(real(), key)),
    set: (_, key, value) => Reflect.set(real(), key, value),
    has: (_, key) => key in real(),
    apply: (_, self, args) => Reflect.apply(real() as () => unknown, self, args),
    ownKeys: () => Reflect.ownKeys(real()),
    getOwnPropertyDescriptor(_, key) {
      const found = Reflect.getOwnPropertyDescriptor(real(), key);
      return found && { ...found, configurable: true };
    },
  });
}
