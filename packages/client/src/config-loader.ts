import { compilerFor } from "./project/compiler.ts";
import { type ConfigLoader, processConfigs } from "./project/process-configs.ts";

export type { ConfigLoader };

/** Replaces the loader. The `awf` command's loader also provides packages that a project lacks. */
export function useConfigLoader(own: ConfigLoader): void {
  processConfigs.loader = own;
}

/** Runs a configuration file, and gives its default export. */
export async function runConfig(file: string): Promise<unknown> {
  if (processConfigs.loader) return processConfigs.loader(file);
  return compilerFor(file, { interopDefault: true }).import(file, { default: true });
}
