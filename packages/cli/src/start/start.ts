// The part of the bundle that Node loads itself. It is built alone, as CommonJS.

import { cacheFolder } from "./cache-folder.ts";
import { ChunkLoader } from "./chunk-loader.ts";
import { CodeCache } from "./code-cache.ts";

export function startCommand(): void {
  // For the packages that a project installs.
  if (!process.version.startsWith("v20.")) require("node:module").enableCompileCache?.();
  const cache = new CodeCache(cacheFolder(__dirname, process.argv[2]));
  process.on("exit", (code) => cache.save(code === 0));
  new ChunkLoader(__dirname, cache).require("./main.js");
}

/** For the watchdog's thread, which is in no hurry by the time that it needs a chunk. */
export function loadInThread(chunk: string): unknown {
  return new ChunkLoader(__dirname, new CodeCache(undefined)).require(chunk);
}
