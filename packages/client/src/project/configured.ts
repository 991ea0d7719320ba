import { resolve } from "node:path";
import { isSamePath } from "@awf/files/internal";
import { configFileIn } from "./config-file.ts";
import { evaluateConfig } from "./evaluate-config.ts";
import { projectAbove } from "./folders.ts";
import { type Configured, processConfigs } from "./process-configs.ts";
import { projectRunRoot, storeProject } from "./registry.ts";
import { cachedAnswer } from "./store-cache.ts";

export type { Configured };

export interface RecordLocation {
  readonly cwd?: string;
  readonly runRoot?: string;
}

/**
 * The store that a project's configuration names, if any. `effort` says how hard to look:
 *
 * - `glance` skips a configuration that is known to name no store. If a configuration is broken and
 *   is not known to name a store, it calls `onBroken` and goes on.
 * - `search` is for a caller that needs a store. It always runs the configuration, and throws if
 *   that is broken.
 */
export async function configuredFor(
  { cwd = ".", runRoot }: RecordLocation,
  effort: "glance" | "search",
  onBroken?: (error: unknown) => void,
): Promise<Configured | undefined> {
  const root = runRoot === undefined ? projectRunRoot(cwd) : resolve(cwd, runRoot);
  const registered = storeProject(root);
  const owners = runRoot === undefined ? [] : [registered, projectAbove(root)];

  for (const project of new Set([...owners, resolve(cwd)])) {
    const file = project && configFileIn(project);
    if (!project || !file) continue;
    const cached = cachedAnswer(project, file);
    const storeKnown =
      cached?.namesStore === true || (registered !== undefined && isSamePath(project, registered));
    const needed = storeKnown || effort === "search";
    if (!needed && cached?.fresh && !processConfigs.evaluations.has(project)) continue;

    const { configured, failure } = await evaluateConfig(project, file, needed);
    if (failure && (failure.fatal || effort === "search")) throw failure.error;
    if (failure) onBroken?.(failure.error);
    if (configured && (runRoot === undefined || isSamePath(configured.runRoot, root)))
      return configured;
  }
  return undefined;
}
