// The only part of the bundle that Node loads itself. It is built alone, as CommonJS.
import { ChunkLoader } from "./chunk-loader.ts";
import { CodeCache, cacheFolder } from "./code-cache.ts";

export function startCommand(): void {
  // For the packages that a project installs. Node 20 has no such cache.
  process.getBuiltinModule("node:module").enableCompileCache?.();
  const folder = cacheFolder(__dirname, process.argv[2]);
  const cache = folder === undefined ? undefined : new CodeCache(folder);
  process.on("exit", (code) => cache?.save(code === 0));
  new ChunkLoader(__dirname, cache).require("./main.js");
}

/** The thread runs too little code to need the cache. */
export function startWatchdogThread(): void {
  new ChunkLoader(__dirname).require("./watchdog.js");
}
