import { shellWords } from "@awf/core/internal";
import type { AnySchema } from "@awf/workflow";
import { describeFields, type Field } from "../schemas/fields.ts";
import { jsonSchemaOf } from "../schemas/schema.ts";

/** With more fields than this, a model does better with JSON than with flags. */
const MOST_FLAGS = 6;

export function heredoc(command: string, body: string): string {
  return `${command} <<'EOF'\n${body}\nEOF`;
}

/** How to give `command` a value of `schema`: flags for a small flat object, else JSON. */
export function inputForm(command: string, schema: AnySchema): string {
  const json = jsonSchemaOf(schema);
  const fields = describeFields(json);
  const flat = fields.every(
    ({ name, type }) => type !== "array" && type !== "json" && /^\w[\w-]*$/.test(name),
  );
  if (fields.length === 0 || fields.length > MOST_FLAGS || !flat) {
    return heredoc(command, `<JSON that fits this schema: ${JSON.stringify(json)}>`);
  }
  const notes = fields.flatMap(({ name, description }) =>
    description ? [`  --${name}: ${description}`] : [],
  );
  return [[command, ...fields.map(flag)].join(" "), ...notes].join("\n");
}

function flag({ name, type, choices, required, nullable }: Field): string {
  const forms =
    choices?.map((choice) => shellWords([String(choice)])) ??
    (type === "boolean" ? ["true", "false"] : [type === "string" ? "'text'" : type]);
  const text = `--${name} <${[...forms, ...(nullable ? ["null"] : [])].join("|")}>`;
  return required ? text : `[${text}]`;
}
