import { resolve } from "node:path";
import { AwfError } from "@awf/core";
import { isFolder } from "@awf/files/internal";
import parser from "yargs-parser";
import {
  argumentsOf,
  type Call,
  type Command,
  flagsOf,
  kebabCase,
  type OptionValue,
  type OptionValues,
  synopsisOf,
} from "./command.ts";

const CONFIGURATION = {
  "boolean-negation": false,
  "camel-case-expansion": false,
  "dot-notation": false,
  "parse-numbers": false,
  "parse-positional-numbers": false,
  "short-option-groups": false,
  "unknown-options-as-args": true,
};

const FLAG = /^--?[A-Za-z][^\s=]*(?==|$)/;

/** The words before the first `--`, and those after it. */
export function splitAtDashes(words: readonly string[]): [string[], string[]] {
  const at = words.indexOf("--");
  return at < 0 ? [[...words], []] : [words.slice(0, at), words.slice(at + 1)];
}

/** Reads the words after the command's name. Throws a `usage` error. */
export function parseCall(
  name: string,
  spec: Command,
  words: readonly string[],
): Call & { readonly options: OptionValues } {
  const misuse = (problem: string) =>
    new AwfError(
      "usage",
      `${problem} Usage: awf ${synopsisOf(name, spec)}; see \`awf ${name} --help\`.`,
    );
  const [head, tail] = splitAtDashes(words);
  const flags = flagsOf(spec).map(([key, flag]) => ({ ...flag, key, flag: kebabCase(key) }));
  const { argv, error } = parser.detailed(head, {
    configuration: CONFIGURATION,
    boolean: flags.filter(({ type }) => type === "boolean").map(({ flag }) => flag),
    string: flags.filter(({ type }) => type !== "boolean").map(({ flag }) => flag),
    // A count of 0 keeps a boolean flag from consuming a following argument that reads "true".
    narg: Object.fromEntries(flags.map(({ flag, type }) => [flag, type === "boolean" ? 0 : 1])),
  });
  if (error) {
    const wrong = flags.find(({ flag }) => error.message.endsWith(` ${flag}`));
    const problem = wrong?.type === "boolean" ? "takes no value" : "needs a value";
    throw misuse(wrong ? `--${wrong.flag} ${problem}.` : `${error.message}.`);
  }

  const loose = argv._.map(String);
  const unknown = loose.map((word) => FLAG.exec(word)?.[0]).find((flag) => flag !== undefined);
  if (unknown) {
    const hint = spec.passesOn ? ` Put ${spec.passesOn} after --.` : "";
    throw misuse(`Unknown flag ${unknown}.${hint}`);
  }

  const options: Record<string, OptionValue> = {};
  for (const { key, flag, type, repeats } of flags) {
    const value: string | boolean | string[] | undefined = argv[flag];
    if (value === undefined) continue;
    if (Array.isArray(value) && !repeats) throw misuse(`--${flag} is given more than once.`);
    if ([value].flat().includes("")) {
      const none = flags.some((other) => other.flag === `no-${flag}`);
      throw misuse(`--${flag} is empty.${none ? ` To have none, give --no-${flag}.` : ""}`);
    }
    if (repeats) {
      options[key] = [value].flat().map(String);
      continue;
    }
    if (type === "folder" && !isFolder(String(value)))
      throw misuse(`--${flag} ${value} is not a folder.`);
    options[key] = type === "path" || type === "folder" ? resolve(String(value)) : value;
  }

  const given = spec.passesOn ? loose : [...loose, ...tail];
  for (const [key, { position, replacedBy, repeats }] of argumentsOf(spec)) {
    if (replacedBy !== undefined && options[replacedBy] !== undefined) {
      if (argumentsOf(spec).length === 1 && given.length > 0)
        throw misuse(`Give <${key}> or --${replacedBy}, not both.`);
      continue;
    }
    const value = repeats && given.length > 0 ? given.splice(0) : given.shift();
    if (value !== undefined) options[key] = value;
    else if (replacedBy) throw misuse(`<${key}> is missing: give it, or --${replacedBy}.`);
    else if (position === "required") throw misuse(`<${key}> is missing.`);
  }
  if (given.length > 0) {
    throw misuse(`Unexpected argument ${JSON.stringify(given[0])}: quote a text that has spaces.`);
  }

  for (const [key, { choices }] of Object.entries(spec.parameters)) {
    const value = options[key];
    if (choices && typeof value === "string" && !choices.includes(value)) {
      throw misuse(`${kebabCase(key)} is ${choices.join(" or ")}, not "${value}".`);
    }
  }
  return { options, passedOn: spec.passesOn ? tail : [] };
}
