import { homedir } from "node:os";
import { join } from "node:path";
import { type Environment, type JsonObject, parseJsonLine, readSettings } from "@awf/harness";

/**
 * Set inside a sandbox, where the agent can write claude's folder, so its content is not trusted.
 */
export const SANDBOXED = "AWF_CLAUDE_SANDBOXED";

/** A session's id becomes a file's name, so check it against this first. */
export const SESSION_ID: RegExp = /^[\da-f-]{36}$/;

/** Where claude keeps its settings, login and sessions. */
export function configFolder(env: Environment): string {
  return env.CLAUDE_CONFIG_DIR || join(env.HOME || homedir(), ".claude");
}

export function readAccount(env: Environment): Promise<JsonObject> {
  return readObject(join(env.CLAUDE_CONFIG_DIR || env.HOME || homedir(), ".claude.json"));
}

export function readConfig(
  env: Environment,
  name: "settings.json" | ".credentials.json",
): Promise<JsonObject> {
  return readObject(join(configFolder(env), name));
}

async function readObject(file: string): Promise<JsonObject> {
  return parseJsonLine((await readSettings(file)) ?? "") ?? {};
}
