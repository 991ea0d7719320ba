import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type OnLimit, parseDuration } from "@awf/core";
import { keyProblem } from "@awf/core/internal";
import type { Permissions, Skill } from "@awf/harness";
import type { Agent, AgentSpec } from "@awf/workflow";
import type { KeepAlive } from "../attempt/keep-alive.ts";
import { isObject, isProcessText } from "../schemas/forms.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import type { LimitPolicy } from "./live-agent.ts";
import { checkSandbox } from "./sandbox-spec.ts";

const OPTIONS = [
  "key",
  "runtime",
  "instructions",
  "cwd",
  "env",
  "permissions",
  "sandbox",
  "skills",
  "mcp",
  "tools",
  "ask",
  "retry",
  "onLimit",
  "keepAlive",
] as const;

export function checkSpec(spec: AgentSpec): void {
  checkOptions("wf.agents.open", spec, OPTIONS);
  const problem = keyProblem(spec.key);
  if (problem) throw misuse(problem);
  if (!spec.runtime) throw misuse(`${spec.key} needs a \`runtime\`, such as "claude" or "codex".`);
  if (![spec.runtime].flat().every(isRuntime)) {
    throw misuse(
      `The \`runtime\` of ${spec.key} is a name such as "claude", { harness, model?, effort?, placement? }, { alias, effort?, placement? }, or a list of those. Each value is text.`,
    );
  }
  checkTexts(spec.key, { cwd: spec.cwd });
  if (spec.sandbox !== undefined) checkSandbox(`The \`sandbox\` of ${spec.key}`, spec.sandbox);
  const env = spec.env ?? {};
  if (!isObject(env)) throw misuse(`The \`env\` of ${spec.key} is an object, such as { CI: "1" }.`);
  const odd = Object.entries(env).find(([, value]) => value !== undefined && !isProcessText(value));
  if (odd) throw misuse(`${odd[0]} in the \`env\` of ${spec.key} must be a string, with no NUL.`);
}

/** Accepts `false`, because `cond && text` is a common way to leave an option out. */
export function checkTexts(owner: string, options: Readonly<Record<string, unknown>>): void {
  for (const [name, value] of Object.entries(options))
    if (value && typeof value !== "string")
      throw misuse(`The \`${name}\` of ${owner} must be text.`);
}

function isRuntime(given: unknown): boolean {
  const isName = (name: unknown): boolean => typeof name === "string" && name !== "";
  if (typeof given !== "object" || given === null) return isName(given);
  const { alias, harness, model, effort } = given as Record<string, unknown>;
  return isName(alias ?? harness) && [model, effort].every((it) => typeof (it ?? "") === "string");
}

/** `needed` lists the folders that the agent must be able to write, whatever its spec says. */
export function permissionsOf(
  { key, permissions = "workspace" }: AgentSpec,
  base: string,
  needed: readonly string[],
): Permissions {
  if (permissions === "full") return { level: "full" };
  if (permissions === "workspace") return { level: "workspace", write: needed, network: false };
  if (
    typeof permissions !== "object" ||
    permissions === null ||
    ![permissions.write, permissions.read, permissions.allow].every(isListOfNames)
  ) {
    throw misuse(
      `The \`permissions\` of ${key} are "workspace", "full" or { write: [path], read: [path], network, allow: [tool] }.`,
    );
  }
  checkOptions("`permissions`", permissions, ["write", "read", "network", "allow"]);
  const { write, read, allow } = permissions;
  const absolute = (path: string): string => resolve(base, path);
  return {
    level: "workspace",
    write: [...needed, ...(write ?? []).map(absolute)],
    network: permissions.network === true,
    ...(read && { read: read.map(absolute) }),
    ...(allow && { allow }),
  };
}

function isListOfNames(list: unknown): boolean {
  const given = list ?? [];
  return Array.isArray(given) && given.every((name) => typeof name === "string");
}

export function skillsOf({ key, skills = [] }: AgentSpec, base: string): Skill[] {
  const wrongForm = (): Error =>
    misuse(`The \`skills\` of ${key} are a list of folders, as in [{ path: "skills/review" }].`);
  if (typeof skills?.[Symbol.iterator] !== "function") throw wrongForm();
  const found = new Map<string, Skill>();
  for (const skill of skills) {
    checkOptions("A skill", skill, ["path"]);
    if (typeof skill.path !== "string") throw wrongForm();
    const path = resolve(base, skill.path);
    const name = basename(path);
    if (!existsSync(join(path, "SKILL.md"))) {
      throw misuse(`The skill ${path} of ${key} must be a folder that holds a SKILL.md.`);
    }
    if (found.has(name)) throw misuse(`${key} has two skills named ${name}. Rename one folder.`);
    found.set(name, { name, path });
  }
  return [...found.values()];
}

export function keepAliveOf(
  { keepAlive = false }: AgentSpec,
  agent: () => Agent,
): KeepAlive | undefined {
  if (keepAlive === false) return undefined;
  const given = keepAlive === true ? {} : keepAlive;
  checkOptions("`keepAlive`", given, ["window", "onTimeout"]);
  const { window = "1h", onTimeout } = given;
  if (onTimeout !== undefined && typeof onTimeout !== "function") {
    throw misuse(
      "`keepAlive.onTimeout` is a function, called when the window passes with no turn.",
    );
  }
  return {
    windowMs: parseDuration(window, "`keepAlive.window`"),
    onTimeout: onTimeout && (() => onTimeout(agent())),
  };
}

/** Unless `onLimit` is set, an agent that has a `retry` option retries at a usage limit too. */
export function limitPolicyOf(
  { key, runtime, retry, onLimit }: AgentSpec,
  ofRun: OnLimit | undefined,
): LimitPolicy {
  if (onLimit !== undefined && onLimit !== "wait" && onLimit !== "fail")
    throw misuse(`The \`onLimit\` of ${key} is "wait" or "fail", not ${JSON.stringify(onLimit)}.`);
  const said = onLimit ?? ofRun;
  if (said !== undefined) return said;
  if (retry !== undefined) return "retry";
  return Array.isArray(runtime) ? "wait" : "wait-if-detached";
}
