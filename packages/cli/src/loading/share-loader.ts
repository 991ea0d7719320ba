import { awfHome, useConfigLoader } from "@awf/client/coordinator";

/** Has the client run a configuration as `awf run` does. Nothing loads until one has to be run. */
export function shareConfigLoader(): void {
  useConfigLoader(async (file) => {
    const { loadFile } = await import("./load-file.ts");
    return loadFile("configuration", file, { base: process.cwd(), home: awfHome() });
  });
}
