import { isAbsolute } from "node:path";
import { asObject, type Environment } from "@awf/harness";

/** A program that speaks the Agent Client Protocol on its standard input and output. */
export interface AcpAgent {
  /** What `runtime: { harness }` names. */
  readonly name: string;
  /** A name on `PATH`, or an absolute path. No shell reads it. */
  readonly command: string;
  /** The arguments that make the command speak ACP. */
  readonly args?: readonly string[];
  /** Changes to the agent's environment, other than `PATH`; `undefined` removes a variable. */
  readonly env?: Environment;
  /**
   * The agent's own mode for each level of `permissions`. Without one, the agent keeps its default.
   */
  readonly modes?: { readonly workspace?: string; readonly full?: string };
  /** The values of the agent's `thought_level` setting, which `effort` sets. */
  readonly efforts?: readonly string[];
  /** False for an agent that has neither `session/resume` nor `session/load`. */
  readonly resumes?: boolean;
  /** False for an agent whose count of tokens does not cover the whole turn. */
  readonly countsTokens?: boolean;
  /** The command that installs the agent, shown when it is missing. */
  readonly install?: string;
  /** The command that logs in, shown when a login is refused. */
  readonly login?: string;
}

const EXAMPLE = 'acp({ name: "opencode", command: "opencode", args: ["acp"] })';
const REQUIRED: readonly string[] = ["name", "command"];

const isString = (value: unknown): value is string => typeof value === "string";
const isText = (value: unknown): value is string => isString(value) && value.trim() !== "";
const isBoolean = (value: unknown) => typeof value === "boolean";
const hasEntries = (value: unknown, fit: (key: string, value: unknown) => boolean) =>
  asObject(value) !== undefined &&
  Object.entries(value as object).every(([key, each]) => each === undefined || fit(key, each));

const RULES: Record<keyof AcpAgent, readonly [fits: (value: unknown) => boolean, must: string]> = {
  name: [isText, "the name by which workflows choose this agent"],
  command: [
    (value) => isText(value) && (isAbsolute(value) || !/[\s/]/.test(value)),
    "a name on PATH or an absolute path, with its arguments in `args`",
  ],
  args: [(value) => Array.isArray(value) && value.every(isString), "a list of strings"],
  env: [
    (value) => hasEntries(value, (_, each) => isString(each)) && !("PATH" in (value as object)),
    "an object of strings, without PATH, on which the agent finds `wfa`",
  ],
  modes: [
    (value) => hasEntries(value, (key, mode) => /^(workspace|full)$/.test(key) && isText(mode)),
    "{ workspace?, full? }, each the id of one of the agent's modes",
  ],
  efforts: [(value) => Array.isArray(value) && value.every(isText), "a list of names"],
  resumes: [isBoolean, "true or false"],
  countsTokens: [isBoolean, "true or false"],
  install: [isText, "the command that installs the agent"],
  login: [isText, "the command that logs in"],
};

/**
 * Validates the options, since a configuration file is not type-checked. No error quotes a value,
 * which may be a secret.
 */
export function checkAgent(agent: AcpAgent): void {
  const given = asObject(agent);
  if (!given) throw new TypeError(`acp() takes an object, as in ${EXAMPLE}.`);
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(RULES, key));
  if (unknown !== undefined) {
    const known = Object.keys(RULES).join(", ");
    throw new TypeError(`acp() has no option \`${unknown}\`. Its options are: ${known}.`);
  }
  for (const [key, [fits, must]] of Object.entries(RULES)) {
    if (given[key] === undefined ? REQUIRED.includes(key) : !fits(given[key]))
      throw new TypeError(`The \`${key}\` of acp() must be ${must}.`);
  }
}
