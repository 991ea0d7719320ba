import { join } from "node:path";
import { stampFiles } from "@awf/client/coordinator";
import { type BareLaunch, entryFiles } from "@awf/client/internal";
import { isFile } from "@awf/files/internal";
import type { LoaderOptions } from "../loading/load-file.ts";
import { codePaths } from "../sandboxing/code-paths.ts";

/**
 * Stamps for the workflow's file, the configuration, their local imports and `.env`, as they were
 * when this process loaded them. Only a held run needs the stamps, so they are not taken at every
 * start. `withMissing` adds the paths where an import that was not found may appear.
 */
export function workflowFiles(
  launch: BareLaunch,
  loader: LoaderOptions,
  { withMissing = false }: { readonly withMissing?: boolean } = {},
): Record<string, string> {
  const entries = entryFiles(launch);
  let imported: string[] = [];
  try {
    imported = codePaths(entries, loader).filter((path) => withMissing || isFile(path));
  } catch {
    // A file is in the middle of an edit. The run is still tried again after its backoff.
  }
  return stampFiles([...entries, ...imported, join(launch.cwd, ".env")], performance.timeOrigin);
}
