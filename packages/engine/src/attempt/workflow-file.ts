import { AwfError } from "@awf/core";
import { nameProblem } from "@awf/core/internal";
import type { AnyWorkflow, WorkflowMeta } from "@awf/workflow";
import { checkEvents } from "../events/declared.ts";
import { checkSchema, jsonSchemaOf } from "../schemas/schema.ts";
import { type KnownFields, unknownFieldWarnings } from "../schemas/unknown-fields.ts";

const FIELDS: Record<keyof AnyWorkflow, true> = {
  meta: true,
  args: true,
  events: true,
  starts: true,
  onChange: true,
  id: true,
  run: true,
  present: true,
  report: true,
};

const META_FIELDS: Record<keyof WorkflowMeta, true> = {
  name: true,
  description: true,
  version: true,
};

const USE_ARGS =
  "Did you mean `args`? `run` gets only the arguments that it declares, as in `args: z.object({ task: z.string() })`.";

const KNOWN: KnownFields = {
  names: Object.keys(FIELDS),
  advice: Object.fromEntries([
    ...["prepare", "arguments", "input", "inputs", "params", "parameters", "schema"].map(
      (field) => [field, USE_ARGS],
    ),
    ...Object.keys(META_FIELDS).map((field) => [field, "It goes inside `meta`."]),
    ...["execute", "handler", "main"].map((field) => [field, "Did you mean `run`?"]),
  ]),
};

const KNOWN_IN_META: KnownFields = {
  names: Object.keys(META_FIELDS),
  advice: Object.fromEntries(KNOWN.names.map((field) => [field, "It goes outside `meta`."])),
};

/** A warning for each unknown field, which JavaScript has no compiler to catch. */
export function workflowWarnings(workflow: AnyWorkflow): string[] {
  const { meta } = workflow;
  if (!meta?.name) return unknownFieldWarnings("The workflow", workflow, KNOWN);
  return [
    ...unknownFieldWarnings(`The workflow ${meta.name}`, workflow, KNOWN),
    ...unknownFieldWarnings(`The \`meta\` of ${meta.name}`, meta, KNOWN_IN_META),
  ];
}

/** Throws `usage` on a definition that `tsc` would have refused, or whose name is not allowed. */
export function checkWorkflow(workflow: AnyWorkflow): void {
  const problem =
    workflow.meta?.name === undefined
      ? 'The workflow needs a name: add `meta: { name: "…" }`.'
      : nameProblem("a workflow's name", workflow.meta.name);
  if (problem) throw new AwfError("usage", problem);
  if (typeof workflow.run !== "function") {
    throw new AwfError("usage", "The workflow needs a function `run(wf, args)`.");
  }
  if (workflow.onChange !== undefined && !["hold", "keep"].includes(workflow.onChange)) {
    const given = JSON.stringify(workflow.onChange);
    throw new AwfError("usage", `The workflow's \`onChange\` is "hold" or "keep", not ${given}.`);
  }
  checkEvents(workflow);
  if (workflow.args === undefined) return;
  checkSchema("The workflow's `args`", workflow.args);
  if (jsonSchemaOf(workflow.args).type !== "object") {
    throw new AwfError(
      "usage",
      'The workflow\'s `args` must be a z.object({ … }), or a schema of the type "object".',
    );
  }
}
