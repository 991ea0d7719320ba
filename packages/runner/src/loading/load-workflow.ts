import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { AwfError } from "@awf/core";
import { type AnyWorkflow, isWorkflow, type Workflow } from "@awf/workflow";
import { type LoadOptions, loadFile } from "./load-file.ts";

/** Not an `async` frame: that module may still be loading, and importing it would never end. */
const MODULE_FRAME = /^\s+at (?!async )(?:.*? \()?(file:\/\/.*?):\d+:\d+\)?$/gm;

const OWN_FOLDER = new URL(".", import.meta.url).href;
/** The file of each workflow that was loaded here. Process-wide, as the modules are. */
const loaded = new WeakMap<AnyWorkflow, string>();

export async function loadWorkflow(file: string, options: LoadOptions): Promise<Workflow> {
  const exported = await loadFile("workflow", file, options);
  if (isWorkflow(exported)) {
    loaded.set(exported, resolve(options.base, file));
    return exported;
  }
  const problem =
    exported === undefined
      ? "has no default export"
      : "has a default export that is not a workflow";
  throw new AwfError(
    "usage",
    `${file} ${problem}. Write \`export default defineWorkflow({ meta, run })\`, with defineWorkflow from "@awf/workflow".`,
  );
}

/** The loaded file that has `workflow` as its default export. */
export async function fileOfWorkflow(workflow: AnyWorkflow): Promise<string | undefined> {
  // jiti keeps what it compiles in the cache of `require`.
  const modules = Object.entries(createRequire(import.meta.url).cache);
  return (
    loaded.get(workflow) ??
    modules.find(([, module]) => module?.exports?.default === workflow)?.[0] ??
    nativeFileOf(workflow)
  );
}

/**
 * Node's own loader cannot list its modules, so this tries those on the stack of `defineWorkflow`.
 */
async function nativeFileOf(workflow: AnyWorkflow): Promise<string | undefined> {
  const definedAt: Error | undefined = Reflect.get(workflow, Symbol.for("awf.workflow.definedAt"));
  for (const [, url = ""] of definedAt?.stack?.matchAll(MODULE_FRAME) ?? []) {
    if (url.startsWith(OWN_FOLDER)) continue;
    const module = await import(url).catch(() => undefined);
    if (module?.default === workflow) return fileURLToPath(url);
  }
  return undefined;
}
