import { basename } from "node:path";
import {
  asObject,
  asString,
  type Failure,
  HarnessError,
  type JsonObject,
  type SessionOptions,
} from "@awf/harness";
import type { Connection } from "./connection.ts";
import { threadSettings } from "./thread-settings.ts";

const NO_SUCH_THREAD = /no rollout found|thread not found|invalid (thread|session) id|is archived/i;

/** Starts or resumes the session's thread, and gives its id. Rejects with a `HarnessError`. */
export async function openThread(connection: Connection, options: SessionOptions): Promise<string> {
  const { cwd, resume } = options;

  async function request(method: string, params: JsonObject): Promise<JsonObject> {
    const response = await connection.request(method, params);
    if ("result" in response) return response.result;
    throw new HarnessError(openingFailure(response.failure, resume?.id));
  }

  await request("initialize", {
    clientInfo: { name: "awf", version: "1" },
    // For `runtimeWorkspaceRoots`.
    capabilities: { experimentalApi: true },
  });
  connection.notify("initialized");
  const { config } = await request("config/read", { cwd });
  const settings = threadSettings(options, asObject(config) ?? {});

  if (resume) {
    await request("thread/resume", { ...settings, threadId: resume.id, cwd, excludeTurns: true });
    return resume.id;
  }
  // No `cwd`: given one, codex marks the project trusted in config.toml. It uses the process's.
  const { thread } = await request("thread/start", settings);
  const threadId = asString(asObject(thread)?.id);
  if (threadId === undefined) {
    const reason = "codex started a thread but gave no id for it. Update codex and try again.";
    throw new HarnessError({ reason, retryable: false });
  }
  // codex saves a thread only once it has a prompt or a name; this one may be resumed unprompted.
  await request("thread/name/set", { threadId, name: `awf agent in ${basename(cwd)}` });
  return threadId;
}

function openingFailure(failure: Failure, resumed: string | undefined): Failure {
  if (resumed !== undefined && NO_SUCH_THREAD.test(failure.reason)) {
    const reason = `codex no longer has the session ${resumed}: ${failure.reason}`;
    return { reason, retryable: false, sessionLost: true };
  }
  return { ...failure, reason: `Could not open a codex session: ${failure.reason}` };
}
