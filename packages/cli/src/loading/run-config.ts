import { awfHome } from "@awf/client/coordinator";
import { loadFile } from "./load-file.ts";

export function runConfig(file: string): Promise<unknown> {
  return loadFile("configuration", file, { base: process.cwd(), home: awfHome() });
}
