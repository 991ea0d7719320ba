import { basename } from "node:path";
import {
  asArray,
  asObject,
  asString,
  type Failure,
  HarnessError,
  type JsonObject,
  type SessionOptions,
} from "@awf/harness";
import type { Connection, Response } from "./connection.ts";
import { mcpSettings } from "./mcp.ts";
import { payerOf } from "./payer.ts";
import { threadSettings } from "./thread-settings.ts";

const NO_SUCH_THREAD =
  /no rollout found|missing source rollout|thread not found|invalid (thread|session) id|is archived/i;

export const CLIENT: JsonObject = {
  clientInfo: { name: "awf", version: "1" },
  // For `runtimeWorkspaceRoots`.
  capabilities: { experimentalApi: true },
};

/**
 * Starts the session's thread, resumes it or copies it from `original`, and gives its id.
 * Rejects with a `HarnessError`.
 */
export async function openThread(
  connection: Connection,
  options: SessionOptions,
  original?: string,
): Promise<string> {
  const { cwd, resume, skills } = options;

  const request = openingRequests(connection, original ?? resume?.id);

  await request("initialize", CLIENT);
  connection.notify("initialized");
  if (skills.length > 0) {
    // Applies to this process only, and is not saved.
    await request("skills/extraRoots/set", { extraRoots: skills.map(({ path }) => path) });
  }
  const [read, trust] = await Promise.all([
    request("config/read", { cwd }),
    trustInOwnHooks(connection, cwd),
  ]);
  const config = asObject(read.config) ?? {};
  const payer = await payerOf(options.env, config, () =>
    resultOf(connection.request("getAuthStatus", {})),
  );
  if (payer) options.warn?.(`For codex, ${payer}.`);
  const base = threadSettings(options, config);
  const settings = {
    ...base,
    config: { ...asObject(base.config), ...trust, ...mcpSettings(options.mcp ?? {}, config) },
  };

  if (resume) {
    await request("thread/resume", { ...settings, threadId: resume.id, cwd, excludeTurns: true });
    return resume.id;
  }
  // Start with no `cwd`, so that codex uses the process's. Given one, codex would mark the project
  // trusted in config.toml.
  const { thread } =
    original === undefined
      ? await request("thread/start", settings)
      : await request("thread/fork", { ...settings, threadId: original, cwd, excludeTurns: true });
  const threadId = asString(asObject(thread)?.id);
  if (threadId === undefined) {
    const reason = "codex started a thread but gave no id for it. Update codex and try again.";
    throw new HarnessError({ reason, retryable: false });
  }
  // codex saves a thread only once it has a prompt or a name. This thread may be resumed before any
  // prompt.
  await request("thread/name/set", { threadId, name: `awf agent in ${basename(cwd)}` });
  return threadId;
}

/**
 * Trusts awf's hooks only. `--dangerously-bypass-hook-trust` would also run the user's unreviewed
 * hooks.
 */
export async function trustInOwnHooks(connection: Connection, cwd: string): Promise<JsonObject> {
  const { data } = await resultOf(connection.request("hooks/list", { cwds: [cwd] }));
  const all = asArray(asObject(asArray(data)[0])?.hooks).map((hook) => asObject(hook) ?? {});
  const own = all.filter(({ source }) => source === "sessionFlags");
  const trusted = own.map((hook) => [hook.key, { trusted_hash: hook.currentHash }]);
  return { "hooks.state": Object.fromEntries(trusted) };
}

/** The result of an optional request, or an empty object if it fails. */
async function resultOf(pending: Promise<Response>): Promise<JsonObject> {
  const response = await pending;
  return "result" in response ? response.result : {};
}

/** Sends requests that a session cannot open without. Each rejects with a `HarnessError`. */
export function openingRequests(
  connection: Connection,
  resumed?: string,
): (method: string, params: JsonObject) => Promise<JsonObject> {
  return async (method, params) => {
    const response = await connection.request(method, params);
    if ("result" in response) return response.result;
    throw new HarnessError(openingFailure(response.failure, resumed));
  };
}

function openingFailure(failure: Failure, resumed: string | undefined): Failure {
  if (resumed !== undefined && NO_SUCH_THREAD.test(failure.reason)) {
    const reason = `codex no longer has the session ${resumed}: ${failure.reason}`;
    return { reason, retryable: false, sessionLost: true };
  }
  return { ...failure, reason: `Could not open a codex session: ${failure.reason}` };
}
