import * as acp from "@agentclientprotocol/sdk/unstable";
import { asObject, type HarnessProcess, type JsonObject, parseJsonLine } from "@awf/harness";
import { isAsyncQuestion } from "./codex-acp.ts";

/** Handles what the agent sends unprompted. `withdrawn` aborts when the agent cancels a request. */
export interface Listener {
  update(notification: acp.SessionNotification): void;
  quota(pools: readonly acp.QuotaPool[]): void;
  permission(
    request: acp.RequestPermissionRequest,
    withdrawn: AbortSignal,
  ): Promise<acp.RequestPermissionOutcome>;
  elicitation(
    request: acp.CreateElicitationRequest,
    withdrawn: AbortSignal,
  ): Promise<acp.CreateElicitationResponse>;
}

const UPDATES_READ: readonly unknown[] = [
  "agent_message_chunk",
  "agent_thought_chunk",
  "compaction_update",
  "notice",
  "session_info_update",
  "tool_call",
  "tool_call_update",
  "usage_update",
] satisfies acp.SessionUpdate["sessionUpdate"][];

/** Speaks ACP to `child`. When its output ends, all pending requests are rejected. */
export function connect(child: HarnessProcess, listener: Listener): acp.ClientContext {
  return acp
    .client({ name: "awf" })
    .onNotification("session/update", ({ params }) => listener.update(params))
    .onNotification("quota/status_update", ({ params }) => listener.quota(params.pools))
    .onRequest("session/request_permission", async ({ params, signal }) => ({
      outcome: await listener.permission(params, signal),
    }))
    .onRequest("elicitation/create", async ({ params, signal }) => {
      const response = await listener.elicitation(params, signal);
      // An error closes an async form silently. The answer then follows as a prompt.
      if (isAsyncQuestion(params)) throw acp.RequestError.requestCancelled();
      return response;
    })
    .connect({
      writable: new WritableStream({
        write: (message) => child.write(`${JSON.stringify(message)}\n`),
      }),
      readable: new ReadableStream({
        async start(stream) {
          for await (const line of child.lines) {
            const message = parseJsonLine(line);
            if (message && isForUs(message)) stream.enqueue(message as acp.AnyMessage);
          }
          stream.close();
        },
      }),
    }).agent;
}

/**
 * Filters out the messages that the SDK would complain about on the terminal. The transcript keeps
 * them.
 */
function isForUs(message: JsonObject): boolean {
  if (message.jsonrpc !== "2.0") return false;
  if (message.method !== "session/update") return true;
  return UPDATES_READ.includes(asObject(asObject(message.params)?.update)?.sessionUpdate);
}
