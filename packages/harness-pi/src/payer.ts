import { join } from "node:path";
import { asObject, type Environment, parseJsonLine, readSettings } from "@awf/harness";
import { agentFolder } from "./agent-folder.ts";

/** Any other provider's key is in a variable named after it, such as `OPENAI_API_KEY`. */
const KEY_VARIABLES: ReadonlyMap<string, readonly string[]> = new Map([
  ["anthropic", ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_OAUTH_TOKEN", "ANTHROPIC_API_KEY"]],
  ["github-copilot", ["COPILOT_GITHUB_TOKEN"]],
  ["google", ["GEMINI_API_KEY"]],
  ["huggingface", ["HF_TOKEN"]],
  ["kimi-coding", ["KIMI_API_KEY"]],
]);

/** pi ignores a provider's key in the environment once it has stored a login for that provider. */
export async function payer(env: Environment): Promise<string | undefined> {
  const stored = await readSettings(join(agentFolder(env), "auth.json")).catch(() => undefined);
  const clauses = Object.entries(parseJsonLine(stored ?? "") ?? {}).flatMap(([provider, entry]) => {
    const usual = `${provider.toUpperCase().replaceAll("-", "_")}_API_KEY`;
    const variable = (KEY_VARIABLES.get(provider) ?? [usual]).find((name) => env[name]);
    const { type, key } = asObject(entry) ?? {};
    // A stored key may only refer to the variable.
    if (!variable || String(key).includes(variable) || key === env[variable]) return [];
    if (type === "oauth") return `the stored ${provider} login pays, not ${variable}`;
    return key ? `the stored ${provider} key pays, not ${variable}` : [];
  });
  return clauses.join("; ") || undefined;
}
