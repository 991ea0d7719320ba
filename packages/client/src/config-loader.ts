import { type ConfigLoader, processConfigs } from "./project/process-configs.ts";

export type { ConfigLoader };

/** For the `awf` command, whose loader also provides packages that a project has not installed. */
export function useConfigLoader(own: ConfigLoader): void {
  processConfigs.loader = own;
}

export async function runConfig(file: string): Promise<unknown> {
  if (processConfigs.loader) return processConfigs.loader(file);
  const { createJiti } = await import("jiti");
  return createJiti(file, { fsCache: false }).import(file, { default: true });
}
