import { AwfError } from "@awf/core";
import { isWorkflow, type Workflow } from "@awf/workflow";
import { type LoadOptions, loadFile } from "./load-file.ts";

export async function loadWorkflow(file: string, options: LoadOptions): Promise<Workflow> {
  const exported = await loadFile("workflow", file, options);
  if (isWorkflow(exported)) return exported;
  const problem =
    exported === undefined
      ? "has no default export"
      : "has a default export that is not a workflow";
  throw new AwfError(
    "usage",
    `${file} ${problem}. Write \`export default defineWorkflow({ meta, run })\`, with defineWorkflow from "@awf/workflow".`,
  );
}
