import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

export const INVENTED_KEY = "scripted-model-invented-key";

export interface ClaudeHomeOptions {
  /** Folders in and under which claude's terminal interface starts without asking for trust. */
  readonly trusted?: readonly string[];
}

/**
 * Sets up `home` so that claude talks to `model` and to nothing else. Returns claude's whole
 * environment except `PATH`.
 */
export async function prepareClaudeHome(
  home: string,
  model: { readonly url: string },
  { trusted = [] }: ClaudeHomeOptions = {},
): Promise<Record<string, string>> {
  await mkdir(home, { recursive: true });
  const settings = {
    projects: Object.fromEntries(trusted.map((path) => [path, { hasTrustDialogAccepted: true }])),
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [INVENTED_KEY.slice(-20)], rejected: [] },
  };
  await writeFile(join(home, ".claude.json"), JSON.stringify(settings));
  return {
    HOME: home,
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: INVENTED_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    // Otherwise claude's terminal interface clones a repository of plugins.
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_TELEMETRY: "1",
  };
}

export interface CodexHomeOptions {
  /** More top-level lines for `config.toml`. Write a table's keys dotted: `features.x = true`. */
  readonly config?: string;
  /** How often codex repeats a failed request. Its own defaults take up to half a minute. */
  readonly retries?: number;
}

/**
 * Sets up `home` so that codex talks to `model` and to nothing else. Approvals, the sandbox and the
 * shell keep codex's defaults. Returns codex's whole environment except `PATH`.
 */
export async function prepareCodexHome(
  home: string,
  model: { readonly url: string },
  { config = "", retries }: CodexHomeOptions = {},
): Promise<Record<string, string>> {
  await mkdir(join(home, ".codex"), { recursive: true });
  const lines = [
    'model_provider = "scripted"',
    "analytics.enabled = false",
    "check_for_update_on_startup = false",
    "features.plugins = false",
    config,
    "[model_providers.scripted]",
    'name = "scripted"',
    `base_url = "${model.url}/v1"`,
    'wire_api = "responses"',
    'env_key = "SCRIPTED_MODEL_KEY"',
    ...(retries === undefined
      ? []
      : [`request_max_retries = ${retries}`, `stream_max_retries = ${retries}`]),
  ];
  await writeFile(join(home, ".codex", "config.toml"), `${lines.join("\n")}\n`);
  return { HOME: home, SCRIPTED_MODEL_KEY: INVENTED_KEY };
}
