import { AwfError, type Json } from "@awf/core";
import type { AnyWorkflow } from "@awf/workflow";
import { jsonSchemaOf, parseStored } from "../schemas/schema.ts";

/** Throws `usage` on an argument that the workflow does not take. */
export function checkArgNames(workflow: AnyWorkflow, given: unknown): void {
  const { name } = workflow.meta;
  const schema = workflow.args && jsonSchemaOf(workflow.args);
  const known = Object.keys(schema?.properties ?? {});
  // zod drops a field that it does not know, which would hide a misspelling.
  const closed = !schema || !("additionalProperties" in schema || "patternProperties" in schema);
  const names = typeof given === "object" && !Array.isArray(given) ? Object.keys(given ?? {}) : [];
  const unknown = closed ? names.find((field) => !known.includes(field)) : undefined;
  if (unknown !== undefined) {
    const takes = known.join(", ") || "none";
    throw new AwfError("usage", `${name} has no argument "${unknown}". It takes: ${takes}.`);
  }
}

/** The args as `run` gets them. Throws `usage`, naming each bad path. */
export async function parseArgs(workflow: AnyWorkflow, given: Json): Promise<unknown> {
  const { name } = workflow.meta;
  checkArgNames(workflow, given);
  if (!workflow.args) return {};
  const parsed = await parseStored(workflow.args, "The args", given);
  if (parsed.ok) return parsed.value;
  const problems = parsed.problems.map((problem) => `\n  ${problem}`).join("");
  throw new AwfError("usage", `The arguments do not fit ${name}:${problems}`);
}
