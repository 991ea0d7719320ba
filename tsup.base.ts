import type { Options } from "tsup";

/** Build settings shared by every library. Declarations come from `tsc`. */
export function library(entry: string[]): Options {
  return {
    entry,
    format: "esm",
    target: "node20",
    platform: "node",
    clean: true,
    silent: true,
    // `node:sqlite` has no name without its prefix.
    removeNodeProtocol: false,
  };
}
