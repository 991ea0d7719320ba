import { homedir } from "node:os";
import { join, resolve } from "node:path";
import {
  asObject,
  type Confinement,
  domainOf,
  type JsonObject,
  parseJsonLine,
  readSettings,
} from "@awf/harness";

const OPENAI = ["api.openai.com:443", "chatgpt.com:443"];
const BASE_URL = /^(openai_|chatgpt_)?base_url$/;

/** On macOS codex reads root certificates from the keychain, which a sandbox blocks. */
const MACOS_CERTIFICATES = "/etc/ssl/cert.pem";

export const confinement: Confinement = {
  projectSettings: [".codex"],
  sessions: [".codex/sessions"],

  async needs({ cwd, env }) {
    const folder = env.CODEX_HOME || join(env.HOME || homedir(), ".codex");
    const config = (await readSettings(join(folder, "config.toml"))) ?? "";
    const login = parseJsonLine((await readSettings(join(folder, "auth.json"))) ?? "");
    const tokens = asObject(login?.tokens);
    const settings = await parseConfig(config);
    const certificates =
      env.SSL_CERT_FILE || (process.platform === "darwin" ? MACOS_CERTIFICATES : undefined);
    return {
      domains: [
        ...((settings.model_provider ?? "openai") === "openai" ? OPENAI : []),
        ...baseUrlsIn(settings).flatMap((url) => domainOf(url)),
      ],
      files: {
        ".codex/config.toml": await trusting(cwd, config),
        ".codex/auth.json":
          login && JSON.stringify({ ...login, tokens: tokens && { ...tokens, refresh_token: "" } }),
        ".codex/AGENTS.md": await readSettings(join(folder, "AGENTS.md")),
      },
      env: {
        CODEX_HOME: undefined,
        CODEX_SQLITE_HOME: undefined,
        ...(certificates && { SSL_CERT_FILE: certificates }),
      },
      read: certificates ? [resolve(cwd, certificates)] : [],
    };
  },
};

/** A file that is not TOML counts as empty here. codex gets it unchanged, and reports the error. */
async function parseConfig(config: string): Promise<JsonObject> {
  const { parse } = await import("smol-toml");
  try {
    return asObject(parse(config, { integersAsBigInt: "asNeeded" })) ?? {};
  } catch {
    return {};
  }
}

/** The address of each provider, at the top level or in any table. */
function baseUrlsIn(table: JsonObject): string[] {
  return Object.entries(table).flatMap(([key, value]) =>
    typeof value === "string" && BASE_URL.test(key) ? [value] : baseUrlsIn(asObject(value) ?? {}),
  );
}

/**
 * Marks `cwd` as trusted, since codex's terminal interface would otherwise ask. Whatever that trust
 * lets run is still inside the sandbox.
 */
async function trusting(cwd: string, config: string): Promise<string> {
  const trusted = `${config}\n[projects.${JSON.stringify(cwd)}]\ntrust_level = "trusted"\n`;
  // TOML refuses the table if the user has declared it already, or has written `projects` inline.
  return (await parseConfig(trusted)).projects ? trusted : config;
}
