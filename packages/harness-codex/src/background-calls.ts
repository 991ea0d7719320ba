import { asArray, asObject, asString } from "@awf/harness";
import type { BackgroundWork } from "./background-work.ts";
import type { Call, Connection } from "./connection.ts";

/** Updates `work` from a notification. Any thread but `ownThread` is a sub-agent's. */
export function noteBackground(
  work: BackgroundWork,
  { method, params }: Call,
  ownThread: string | undefined,
): void {
  const thread = asString(params.threadId);
  if (thread === undefined) return;
  const { type, kind, tool, agentThreadId, receiverThreadIds, processId } =
    asObject(params.item) ?? {};
  if (type === "commandExecution") {
    if (thread !== ownThread || typeof processId !== "string") return;
    if (method === "item/started") work.commandStarted(processId);
    if (method === "item/completed") work.commandExited(processId);
  } else if (method === "item/completed") {
    if (type === "subAgentActivity" && kind === "started") work.agentSpawned(String(agentThreadId));
    if (type === "collabAgentToolCall" && tool === "spawnAgent") {
      for (const spawned of asArray(receiverThreadIds)) work.agentSpawned(String(spawned));
    }
  } else if (thread === ownThread) {
    if (method === "turn/started") work.turnStarted();
    if (method === "thread/tokenUsage/updated") work.requestFinished();
  } else if (method === "turn/started") work.agentStarted(thread);
  else if (method === "turn/completed" || method === "thread/closed") work.agentEnded(thread);
}

export async function runningCommands(connection: Connection, threadId: string): Promise<string[]> {
  const response = await connection.request("thread/backgroundTerminals/list", { threadId });
  const listed = "result" in response ? asArray(response.result.data) : [];
  return listed.map((command) => String(asObject(command)?.processId));
}
