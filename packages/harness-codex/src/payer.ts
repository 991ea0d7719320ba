import { asObject, asString, type Environment, type JsonObject } from "@awf/harness";

/** `codex exec` would use the second key. The two interfaces that awf runs use neither. */
const KEYS = ["OPENAI_API_KEY", "CODEX_API_KEY"];
const LOGINS: Readonly<Record<string, string>> = {
  chatgpt: "the ChatGPT login",
  apikey: "the API key that `codex login` saved",
};

/**
 * Says which one pays, as a clause, when `env` has an API key and codex also has a login.
 * `authStatus` gives the response to `getAuthStatus`, and is called only if there is a key.
 */
export async function payerOf(
  env: Environment,
  config: JsonObject,
  authStatus: () => Promise<JsonObject | undefined>,
): Promise<string | undefined> {
  const provider = asObject(asObject(config.model_providers)?.[String(config.model_provider)]);
  const providersKey = asString(provider?.env_key);
  const key = (providersKey === undefined ? KEYS : [providersKey]).find((name) => env[name]);
  const login = key && LOGINS[String((await authStatus())?.authMethod)];
  if (!login) return undefined;
  return providersKey === undefined ? `${login} pays, not ${key}` : `${key} pays, not ${login}`;
}
