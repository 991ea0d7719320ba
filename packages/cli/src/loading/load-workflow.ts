import { createRequire } from "node:module";
import { resolve } from "node:path";
import { AwfError } from "@awf/core";
import { isWorkflow, type Workflow } from "@awf/workflow";
import { type LoadOptions, loadFile } from "./load-file.ts";

const loaded = new WeakMap<Workflow, string>();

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
export async function fileOfWorkflow(workflow: Workflow): Promise<string | undefined> {
  // jiti keeps what it compiles in the cache of `require`.
  const modules = Object.entries(createRequire(import.meta.url).cache);
  return (
    loaded.get(workflow) ?? modules.find(([, module]) => module?.exports?.default === workflow)?.[0]
  );
}
