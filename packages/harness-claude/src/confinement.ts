import { dirname, join } from "node:path";
import { asObject, type Confinement, domainOf, type JsonObject, readSettings } from "@awf/harness";
import { configFolder, readAccount, readConfig, SANDBOXED } from "./home.ts";

/** The keys to copy from `.claude.json`. The rest is the user's history and their MCP servers. */
const ACCOUNT = [
  "hasCompletedOnboarding",
  "customApiKeyResponses",
  "oauthAccount",
  "primaryApiKey",
];
const ENDPOINTS = ["", "BEDROCK_", "VERTEX_", "FOUNDRY_"].map((of) => `ANTHROPIC_${of}BASE_URL`);

export const confinement: Confinement = {
  projectSettings: [".claude", ".mcp.json"],
  sessions: [".claude/projects"],

  async needs({ cwd, channel, env }) {
    const account = await readAccount(env);
    const login = asObject((await readConfig(env, ".credentials.json")).claudeAiOauth);
    // Hooks, a status line and plugins name programs in the user's home, which is hidden.
    const { hooks, statusLine, enabledPlugins, ...settings } = await readConfig(
      env,
      "settings.json",
    );
    const variables = { ...env, ...asObject(settings.env) };
    const endpoints = ENDPOINTS.flatMap((name) => domainOf(variables[name]));
    return {
      domains: endpoints.length > 0 ? endpoints : ["api.anthropic.com:443"],
      files: {
        ".claude.json": JSON.stringify({
          ...Object.fromEntries(ACCOUNT.map((key) => [key, account[key]])),
          projects: { ...trustIn(cwd), ...trustIn(channel) },
        }),
        ".claude/.credentials.json":
          login && JSON.stringify({ claudeAiOauth: { ...login, refreshToken: null } }),
        // claude's own sandbox cannot start inside awf's.
        ".claude/settings.json": JSON.stringify({ ...settings, sandbox: { enabled: false } }),
        ".claude/CLAUDE.md": await readSettings(join(configFolder(env), "CLAUDE.md")),
      },
      env: {
        CLAUDE_CONFIG_DIR: undefined,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        [SANDBOXED]: "1",
      },
    };
  },
};

/**
 * Trusts the folder, or claude would ask in a pane. What trust enables still runs in the sandbox.
 */
function trustIn(folder: string): JsonObject {
  const above = dirname(folder) === folder ? {} : trustIn(dirname(folder));
  return { ...above, [folder]: { hasTrustDialogAccepted: true } };
}
