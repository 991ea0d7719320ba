import { createRequire } from "node:module";
import { AwfError } from "@awf/core";
import { runConfig } from "../config-loader.ts";
import { configFileIn, resolveRunRoot } from "./config-file.ts";
import { configSources } from "./config-imports.ts";
import { haveChanged, stampFiles } from "./file-stamps.ts";
import { defaultRunRoot } from "./folders.ts";
import { type Configured, type Evaluation, processConfigs } from "./process-configs.ts";
import { registerStore } from "./registry.ts";
import { cacheAnswer } from "./store-cache.ts";

/** How long a configuration that is not known to name a store may keep a reply waiting. */
const LOAD_MS = 10_000;
/** How soon to rerun a broken configuration. An install may fix it with no change to its files. */
const RETRY_MS = 30_000;

/**
 * Remembers the store of a configuration that the caller has run. Throws `usage` if it is invalid.
 */
export function adoptConfig(project: string, config: unknown): Configured | undefined {
  const configured = takeStore(project, config);
  processConfigs.evaluations.set(project, Promise.resolve({ configured }));
  return configured;
}

/** Runs the configuration, unless this process's earlier result is still valid. Never rejects. */
export async function evaluateConfig(
  project: string,
  file: string,
  storeKnown: boolean,
): Promise<Evaluation> {
  const { evaluations } = processConfigs;
  const earlier = evaluations.get(project);
  const outcome = earlier && (await earlier);
  if (outcome && stillHolds(outcome) && !(storeKnown && outcome.failure)) return outcome;
  // If several calls find the result out of date, the first reruns the configuration for all.
  const latest = evaluations.get(project);
  if (latest && latest !== earlier) return latest;

  const { cache } = createRequire(import.meta.url);
  for (const path of Object.keys(outcome?.files ?? {})) delete cache[path];
  const evaluation = evaluate(project, file, storeKnown);
  evaluations.set(project, evaluation);
  return evaluation;
}

function stillHolds({ files, failure }: Evaluation): boolean {
  return !(files && haveChanged(files)) && Date.now() < (failure?.retryAt ?? Infinity);
}

async function evaluate(project: string, file: string, storeKnown: boolean): Promise<Evaluation> {
  // A file's time has fractions of a millisecond, and `Date.now()` has none.
  const startedAt = Date.now() + 1;
  const stamps = () => stampFiles(configSources(file), startedAt);
  let config: unknown;
  try {
    config = await (storeKnown ? runConfig(file) : runConfigWithinLimit(file));
    const configured = takeStore(project, config);
    return configured ? { configured } : { files: stamps() };
  } catch (error) {
    const fatal = config === undefined ? storeKnown : namesStore(config);
    const retryAt = fatal ? 0 : Date.now() + RETRY_MS;
    return { failure: { error, fatal, retryAt }, files: stamps() };
  }
}

export function runConfigWithinLimit(file: string): Promise<unknown> {
  const loading = runConfig(file);
  return new Promise((resolve, reject) => {
    const late = `${file} did not finish loading in ${LOAD_MS / 1000}s. See what it waits for.`;
    const timer = setTimeout(() => reject(new AwfError("usage", late)), LOAD_MS);
    loading.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

function takeStore(project: string, config: unknown): Configured | undefined {
  const file = configFileIn(project);
  const { store, scheduler, runRoot: given } = (config ?? {}) as Partial<Configured>;
  const wrong = (key: string, problem: string) =>
    new AwfError("usage", `\`${key}\` in ${file} ${problem}.`);
  if (store !== undefined && typeof store?.open !== "function")
    throw wrong("store", "must be a store, such as postgres({ url }) from @awf/store-postgres");
  if (scheduler !== undefined && typeof scheduler?.work !== "function")
    throw wrong("scheduler", "must be a scheduler, such as temporal() from @awf/temporal");
  if (scheduler && !store) throw wrong("scheduler", "needs a `store` that the workers share");

  const runRoot =
    typeof given === "string" ? resolveRunRoot(project, given) : defaultRunRoot(project);
  const configured = store && { project, runRoot, store, scheduler };
  registerStore(runRoot, configured?.project);
  if (file !== undefined) cacheAnswer(project, file, namesStore(config));
  return configured;
}

/** `store: undefined` counts too, since another environment may give the key a value. */
function namesStore(config: unknown): boolean {
  return "store" in Object(config);
}
