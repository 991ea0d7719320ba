import {
  asArray,
  asObject,
  asString,
  type Environment,
  type JsonObject,
  parseJsonLine,
  runCommand,
} from "@awf/harness";
import { readAccount, readConfig } from "./home.ts";

/** With one of these set, a cloud account pays, whatever other logins there are. */
const CLOUDS = ["BEDROCK", "VERTEX", "FOUNDRY"].map((cloud) => `CLAUDE_CODE_USE_${cloud}`);

/** An API key counts as a login. Neither is checked with the provider. */
export async function loggedIn(path: string, env: Environment): Promise<boolean | undefined> {
  const { stdout } = await runCommand(path, ["auth", "status"], { env });
  const verdict = parseJsonLine(stdout)?.loggedIn;
  return typeof verdict === "boolean" ? verdict : undefined;
}

/**
 * Says which login pays when there is both a subscription and a key. Reads claude's files, because
 * `claude auth status` names only the login that wins. Never throws.
 */
export async function payer(
  env: Environment,
  placement: "headless" | "pane" = "headless",
): Promise<string | undefined> {
  const [account, credentials, settings] = await Promise.all([
    readAccount(env),
    readConfig(env, ".credentials.json"),
    readConfig(env, "settings.json"),
  ]).catch((): JsonObject[] => [{}, {}, {}]);
  const variables = { ...env, ...asObject(settings.env) };
  // On macOS the login is in the keychain, so only the account's details reveal it.
  const billing = asString(asObject(account.oauthAccount)?.billingType);
  const subscribed =
    variables.CLAUDE_CODE_OAUTH_TOKEN ||
    credentials.claudeAiOauth ||
    billing?.includes("subscription");
  if (!subscribed || CLOUDS.some((name) => variables[name])) return undefined;

  const overrides = (source: string) =>
    `${source} pays, not your subscription (remove it to use the subscription)`;
  if (variables.ANTHROPIC_AUTH_TOKEN) return overrides("ANTHROPIC_AUTH_TOKEN");
  const key = asString(variables.ANTHROPIC_API_KEY);
  if (!key) return settings.apiKeyHelper ? overrides("the key from apiKeyHelper") : undefined;
  // Only the terminal interface asks whether to use the key, and remembers a no.
  const rejected = asArray(asObject(account.customApiKeyResponses)?.rejected);
  return placement === "pane" && rejected.includes(key.slice(-20))
    ? "your subscription pays in a pane, since you told claude not to use ANTHROPIC_API_KEY there"
    : overrides("ANTHROPIC_API_KEY");
}
