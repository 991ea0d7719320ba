import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { asObject, type Confinement, domainOf, parseJsonLine, readSettings } from "@awf/harness";

const OPENAI = ["api.openai.com:443", "chatgpt.com:443"];
/** Each provider's address, in a table, under a dotted key or inline. */
const BASE_URL = /^[^#\n]*?\b(?:openai_|chatgpt_)?base_url\s*=\s*["']([^"']+)["']/gm;
const OTHER_PROVIDER = /^\s*model_provider\s*=\s*["'](?!openai["'])/m;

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
    const [topLevel = ""] = config.split(/^\s*\[/m, 1);
    const certificates =
      env.SSL_CERT_FILE || (process.platform === "darwin" ? MACOS_CERTIFICATES : undefined);
    return {
      domains: [
        ...(OTHER_PROVIDER.test(topLevel) ? [] : OPENAI),
        ...[...config.matchAll(BASE_URL)].flatMap(([, url]) => domainOf(url)),
      ],
      files: {
        ".codex/config.toml": config + trustIn(cwd, config),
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

/** Or its terminal interface would ask. Whatever trust lets run, runs inside the sandbox. */
function trustIn(cwd: string, config: string): string {
  const key = JSON.stringify(cwd);
  // TOML lets no table be declared twice, nor an inline one be added to.
  const isSaid =
    [key, `'${cwd}'`].some((it) => config.includes(it)) || /^\s*projects\s*=/m.test(config);
  return isSaid ? "" : `\n[projects.${key}]\ntrust_level = "trusted"\n`;
}
