import { loadFile } from "@awf/runner/internal/load-file";
import { loadingHere } from "./loading-here.ts";

/** In a file of its own, so that `shareConfigLoader` can import the loader lazily. */
export function runConfig(file: string): Promise<unknown> {
  return loadFile("configuration", file, loadingHere());
}
