import { useConfigLoader } from "@awf/client/config-loader";
import { divertStdout } from "../terminal/output.ts";

/**
 * Makes `@awf/client` load a configuration as `awf run` does. The loader is imported only when
 * needed.
 */
export function shareConfigLoader(): void {
  useConfigLoader(async (file) => {
    const { runConfig } = await import("./run-config.ts");
    // What a configuration prints must not get into the command's JSON.
    const { write } = process.stdout;
    divertStdout();
    return runConfig(file).finally(() => {
      process.stdout.write = write;
    });
  });
}
