import { AwfError, type JsonObject, messageOf } from "@awf/core";
import { nestingProblem } from "@awf/core/internal";
import { describeFields, type JsonSchema, jsonSchemaOf, readFields } from "@awf/engine/internal";
import { lineOf, readText } from "@awf/runner/internal";
import type { Workflow } from "@awf/workflow";
import { stdout } from "../terminal/output.ts";
import { workflowHelp } from "./workflow-help.ts";

/** The object that `--args` gives: JSON, or `@` and a file that holds it. */
export function readWholeArgs(given: string | undefined): JsonObject {
  if (given === undefined) return {};
  const file = given.startsWith("@") ? given.slice(1) : undefined;
  const what = file === undefined ? "--args" : `The args file ${file}`;
  const text = file === undefined ? given : readText(what, file);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const hint =
      file === undefined ? " Quote it for the shell, or give a file as --args @file." : "";
    throw new AwfError(
      "usage",
      `${what} is not JSON: ${messageOf(error)}${lineOf(error, text)}.${hint}`,
    );
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value))
    return withinLimit(value as JsonObject);
  throw new AwfError("usage", `${what} must be a JSON object, such as {"ticket":"ABC-1"}.`);
}

/**
 * The object that the words after `--` give. If they ask for the workflow's help, prints that and
 * returns `undefined`.
 */
export function flagArgsOrHelp(
  file: string,
  { meta, args }: Pick<Workflow, "meta" | "args">,
  passedOn: readonly string[],
): JsonObject | undefined {
  const schema = args ? jsonSchemaOf(args) : {};
  if (!passedOn.includes("--help") && passedOn[0] !== "-h") return readFlagArgs(schema, passedOn);
  stdout.lines(workflowHelp(file, meta, schema));
  return undefined;
}

function readFlagArgs(schema: JsonSchema, words: readonly string[]): JsonObject {
  const takesValue = (flag: string, next: string) =>
    !next.startsWith("--") && (!isSwitch(schema, flag) || /^(true|false)$/i.test(next));
  const flags: [string, string | null][] = [];
  for (let at = 0; at < words.length; at++) {
    const [, flag, value] = /^--([^=]+)(?:=(.*))?$/s.exec(words[at] ?? "") ?? [];
    if (flag === undefined) {
      throw new AwfError(
        "usage",
        `${JSON.stringify(words[at])} is not one of the workflow's flags. Write --name value, and repeat a flag for a list; \`-- --help\` shows them.`,
      );
    }
    const next = words[at + 1];
    if (value === undefined && next !== undefined && takesValue(flag, next)) {
      flags.push([flag, next]);
      at++;
    } else {
      flags.push([flag, value ?? null]);
    }
  }
  return withinLimit(readFields(schema, flags));
}

function withinLimit(args: JsonObject): JsonObject {
  const problem = nestingProblem("The args", args);
  if (problem) throw new AwfError("usage", problem);
  return args;
}

function isSwitch(schema: JsonSchema, flag: string): boolean {
  const bare = (name: string) => name.replace(/[-_]/g, "").toLowerCase();
  return describeFields(schema).some(
    ({ name, type }) => type === "boolean" && [bare(name), `no${bare(name)}`].includes(bare(flag)),
  );
}
