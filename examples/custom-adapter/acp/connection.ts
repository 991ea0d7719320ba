import * as acp from "@agentclientprotocol/sdk/unstable";
import { asObject, type HarnessProcess, type JsonObject, parseJsonLine } from "@awf/harness";

/** What the agent sends of its own accord. */
export interface Listener {
  update(update: acp.SessionUpdate): void;
  permission(request: acp.RequestPermissionRequest): Promise<acp.RequestPermissionOutcome>;
}

const UPDATES_READ: readonly unknown[] = [
  "agent_message_chunk",
  "agent_thought_chunk",
  "tool_call",
  "tool_call_update",
  "usage_update",
];

/** Speaks ACP to `child`. With no listener, as while a session is replayed, updates are dropped. */
export function connect(
  child: HarnessProcess,
  listener: (sessionId: string) => Listener | undefined,
): acp.ClientConnection {
  return acp
    .client({ name: "awf" })
    .onNotification("session/update", ({ params }) => {
      listener(params.sessionId)?.update(params.update);
    })
    .onRequest("session/request_permission", async ({ params }) => ({
      outcome: (await listener(params.sessionId)?.permission(params)) ?? { outcome: "cancelled" },
    }))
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
    });
}

/** The SDK would complain on the terminal about the rest, which awf keeps in the transcript. */
function isForUs(message: JsonObject): boolean {
  if (message.jsonrpc !== "2.0") return false;
  if (message.method !== "session/update") return true;
  return UPDATES_READ.includes(asObject(asObject(message.params)?.update)?.sessionUpdate);
}
