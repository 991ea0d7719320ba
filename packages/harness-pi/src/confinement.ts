import { join } from "node:path";
import {
  asObject,
  asString,
  type Confinement,
  domainOf,
  type JsonObject,
  parseJsonLine,
  readSettings,
} from "@awf/harness";
import { agentFolder } from "./agent-folder.ts";

/**
 * The hosts of pi's built-in providers. Any other provider needs its host in the sandbox's
 * `network`.
 */
const HOSTS: ReadonlyMap<string, string> = new Map([
  ["anthropic", "api.anthropic.com"],
  ["cerebras", "api.cerebras.ai"],
  ["deepseek", "api.deepseek.com"],
  ["fireworks", "api.fireworks.ai"],
  ["github-copilot", "*.githubcopilot.com"],
  ["google", "generativelanguage.googleapis.com"],
  ["groq", "api.groq.com"],
  ["mistral", "api.mistral.ai"],
  ["openai", "api.openai.com"],
  ["openai-codex", "chatgpt.com"],
  ["openrouter", "openrouter.ai"],
  ["together", "api.together.ai"],
  ["xai", "api.x.ai"],
]);

export const confinement: Confinement = {
  projectSettings: [".pi"],

  async needs({ env, model }) {
    const read = (name: string) => readSettings(join(agentFolder(env), name));
    const models = await read("models.json");
    const logins = parseJsonLine((await read("auth.json")) ?? "") ?? {};
    // These name places in the user's home, which is hidden, or would be fetched at each start.
    const { packages, extensions, sessionDir, ...settings } =
      parseJsonLine((await read("settings.json")) ?? "") ?? {};

    const custom = asObject(parseJsonLine(models ?? "")?.providers) ?? {};
    const known = [...new Set([...HOSTS.keys(), ...Object.keys({ ...custom, ...logins })])];
    const named = model === undefined ? asString(settings.defaultProvider) : model.split("/")[0];
    // Given a model's name alone, pi looks for it among all the providers.
    const providers = named !== undefined && known.includes(named) ? [named] : known;
    return {
      domains: providers.flatMap((name) => domainsOf(name, asObject(custom[name]))),
      files: {
        ".pi/agent/settings.json": JSON.stringify(settings),
        ".pi/agent/models.json": models,
        ".pi/agent/auth.json": JSON.stringify(
          Object.fromEntries(providers.map((name) => [name, logins[name]])),
          (key, value) => (key === "refresh" ? "" : value),
        ),
        ".pi/agent/trust.json": await read("trust.json"),
        ".pi/agent/AGENTS.md": await read("AGENTS.md"),
      },
      env: {
        PI_CODING_AGENT_DIR: undefined,
        PI_CODING_AGENT_SESSION_DIR: undefined,
        PI_OFFLINE: "1",
      },
    };
  },
};

function domainsOf(provider: string, custom: JsonObject | undefined): string[] {
  const host = HOSTS.get(provider);
  return custom?.baseUrl || !host ? domainOf(custom?.baseUrl) : [`${host}:443`];
}
