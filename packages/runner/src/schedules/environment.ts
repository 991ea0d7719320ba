import { readDotEnv } from "@awf/client/internal";
import { combinePaths } from "../planning/waking.ts";
import type { Schedule } from "./schedule.ts";

/** Without these, a run would look for logins and for awf's own files in the wrong place. */
const ALWAYS = ["HOME", "AWF_HOME"];

/** Variables that hold a login, or say where one is, for the coding CLIs, their clouds and `gh`. */
const LOGIN = [
  /_API_KEY$/,
  /^(ANTHROPIC|CLAUDE_CODE|CODEX)_(AUTH|OAUTH|ACCESS)_TOKEN$/,
  /^(ANTHROPIC|OPENAI)_(\w+_)?BASE_URL$/,
  /^(CLAUDE_CONFIG_DIR|CODEX_HOME|CURSOR_CONFIG_DIR|PI_CODING_AGENT_DIR)$/,
  /^CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY)$/,
  /^AWS_(PROFILE|ACCESS_KEY_ID|SECRET_ACCESS_KEY|SESSION_TOKEN|BEARER_TOKEN_BEDROCK)$/,
  /^(GOOGLE_APPLICATION_CREDENTIALS|GH_TOKEN|GITHUB_TOKEN)$/,
];

/**
 * The login variables that `env` has and the project's `.env` lacks. The service's runs will lack
 * them.
 */
export async function missingLoginVariables(
  project: string,
  env: NodeJS.ProcessEnv = process.env,
): Promise<string[]> {
  const saved = await readDotEnv(project);
  return Object.keys(env)
    .filter((name) => env[name] && !saved[name] && LOGIN.some((pattern) => pattern.test(name)))
    .sort();
}

/**
 * A scheduled run's variables: the project's `.env`, and this process's values for the variables
 * that were set when the schedule was added. So a tick from another project's shell leaks nothing
 * else.
 */
export async function scheduledEnvironment(
  project: string,
  { path, variables }: Schedule,
): Promise<NodeJS.ProcessEnv> {
  const own = Object.entries(process.env).filter(
    ([name]) => ALWAYS.includes(name) || variables.includes(name),
  );

  return {
    ...(await readDotEnv(project)),
    ...Object.fromEntries(own),
    // On another machine, the recorded folders may hold nothing.
    PATH: combinePaths(path, process.env.PATH ?? ""),
  };
}
