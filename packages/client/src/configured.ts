import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { AwfError, type Scheduler, type StoreProvider } from "@awf/core";
import { configFileIn, resolveRunRoot } from "./config-file.ts";
import { runConfig } from "./config-loader.ts";
import { defaultRunRoot } from "./folders.ts";
import { projectRunRoot, registerStore, samePath, storeProject } from "./registry.ts";

const NAMES_A_STORE = /\bstore["']?\s*[:,}]/;
/** Of anything but the modules that could not hold a store. */
const IMPORTS = /\b(?:from|import|require)\s*\(?\s*["'`](?!node:|zod|@awf\/workflow)/;

/** A project whose configuration names a store. That stands in for the record in its run root. */
export interface Configured {
  readonly project: string;
  /** Still holds this machine's logs and transcripts. */
  readonly runRoot: string;
  readonly store: StoreProvider;
  readonly scheduler?: Scheduler;
}

export interface Place {
  readonly cwd?: string;
  readonly runRoot?: string;
}

/** By project. A configuration runs once in a process. */
const choices = new Map<string, Promise<Configured | undefined>>();

/** Takes the store from a configuration that has been run. Throws `usage` on one that is wrong. */
export function adoptConfig(project: string, config: unknown): Configured | undefined {
  const { store, scheduler, runRoot: given } = (config ?? {}) as Partial<Configured>;
  const wrong = (key: string, problem: string) =>
    new AwfError("usage", `\`${key}\` in ${configFileIn(project)} ${problem}.`);
  if (store !== undefined && typeof store?.open !== "function")
    throw wrong("store", "must be a store, such as postgres({ url }) from @awf/store-postgres");
  if (scheduler !== undefined && typeof scheduler?.work !== "function")
    throw wrong("scheduler", "must be a scheduler, such as temporal() from @awf/temporal");
  if (scheduler && !store) throw wrong("scheduler", "needs a `store` that the workers share");

  const runRoot =
    typeof given === "string" ? resolveRunRoot(project, given) : defaultRunRoot(project);
  const configured = store && { project, runRoot, store, scheduler };
  registerStore(runRoot, configured?.project);
  choices.set(project, Promise.resolve(configured));
  return configured;
}

/**
 * The store that is configured for a place. Running a configuration costs more than all the rest
 * of `awf reply`, so at a `glance` only one that is known to name a store, or seems to, is run.
 * A `search` also runs one that might import its store.
 */
export async function configuredFor(
  { cwd = ".", runRoot }: Place,
  effort: "glance" | "search",
): Promise<Configured | undefined> {
  const root = runRoot === undefined ? projectRunRoot(cwd) : resolve(cwd, runRoot);
  const registered = storeProject(root);
  const above = resolve(root, "..", "..");
  const owners =
    runRoot === undefined ? [] : [registered, defaultRunRoot(above) === root ? above : undefined];

  for (const project of new Set([...owners, resolve(cwd)])) {
    const file = project && configFileIn(project);
    if (!project || !file) continue;
    const text = textOf(file);
    const expected =
      (registered !== undefined && samePath(project, registered)) || NAMES_A_STORE.test(text);
    const possible = effort === "search" && IMPORTS.test(text);
    if (!expected && !possible && !choices.has(project)) continue;
    const configured = await choiceOf(project, file).catch((error) => {
      // An answer must not wait on a broken file that has no say in where it goes.
      if (expected) throw error;
      return undefined;
    });
    if (configured && (runRoot === undefined || samePath(configured.runRoot, root)))
      return configured;
  }
  return undefined;
}

function choiceOf(project: string, file: string): Promise<Configured | undefined> {
  const choice = choices.get(project) ?? runConfig(file).then((it) => adoptConfig(project, it));
  choices.set(project, choice);
  choice.catch(() => choices.delete(project));
  return choice;
}

function textOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}
