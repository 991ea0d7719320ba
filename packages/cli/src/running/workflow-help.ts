import { shellWords } from "@awf/core/internal";
import { describeFields, type Field, type JsonSchema } from "@awf/engine/internal";
import type { WorkflowMeta } from "@awf/workflow";
import { kebabCase } from "../command-line/command.ts";
import { columns } from "../terminal/columns.ts";

/** What `awf run <file> -- --help` prints. */
export function workflowHelp(file: string, meta: WorkflowMeta, schema: JsonSchema): string[] {
  const title = [meta.name, meta.version].filter(Boolean).join(" ");
  const head = [meta.description ? `${title}: ${meta.description}` : title, ""];
  const call = `${shellWords(["awf", "run", file])} [options]`;
  const fields = describeFields(schema);
  if (fields.length === 0) return [...head, call, "", "It takes no flags of its own."];
  return [
    ...head,
    `${call} -- [flags]`,
    "",
    "Flags:",
    ...columns(
      fields.map((field) => [spelling(field), meaning(field)]),
      "  ",
    ),
    "",
    "--args JSON or --args @file, before the --, gives them whole; a flag overrides its field.",
  ];
}

function spelling(field: Field): string {
  const flag = kebabCase(field.name).replaceAll("_", "-");
  if (field.type === "boolean") return `--[no-]${flag}`;
  const { choices, type } = field.item ?? field;
  return `--${flag} <${choices?.join("|") ?? type}>`;
}

function meaning(field: Field): string {
  const notes = [
    field.required && "required",
    field.type === "array" && "repeatable",
    field.default !== undefined && `default: ${JSON.stringify(field.default)}`,
  ].filter(Boolean);
  return [field.description, notes.length > 0 && `(${notes.join(", ")})`].filter(Boolean).join(" ");
}
