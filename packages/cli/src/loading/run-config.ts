import { loadFile } from "@awf/runner/internal/load-file";
import { loadingHere } from "./loading-here.ts";

export function runConfig(file: string): Promise<unknown> {
  return loadFile("configuration", file, loadingHere());
}
