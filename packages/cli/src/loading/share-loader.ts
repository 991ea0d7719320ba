import { useConfigLoader } from "@awf/client/config-loader";

/** Has the client run a configuration as `awf run` does. Nothing loads until one has to be run. */
export function shareConfigLoader(): void {
  useConfigLoader(async (file) => (await import("./run-config.ts")).runConfig(file));
}
