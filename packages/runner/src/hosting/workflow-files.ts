import { join } from "node:path";
import { stampFiles } from "@awf/client/coordinator";
import { type BareLaunch, entryFiles } from "@awf/client/internal";
import type { LoaderOptions } from "../loading/load-file.ts";
import { codePaths, isFile } from "../sandboxing/code-paths.ts";

/**
 * The workflow's file, the configuration, their local imports and `.env`, stamped as they were when
 * this process loaded them. Only a held run needs them, so they are listed then and not at every start.
 * `withMissing` adds the paths where an import that was not found may turn up.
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
