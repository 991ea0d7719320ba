import { randomUUID } from "node:crypto";
import {
  type Answer,
  asObject,
  asString,
  type HookCall,
  type HookInbox,
  type JsonObject,
  type Permissions,
  type Sighting,
} from "@awf/harness";
import { ASK_TIMEOUT_S, stableJson } from "@awf/harness/internal";
import { isAllowed } from "../approvals.ts";
import { tool } from "../events.ts";

/**
 * Hooks are needed: the session file shows a command only after it has run, and never an approval.
 */
export function hookSettings({ tell, ask }: HookInbox): JsonObject {
  return {
    "hooks.PreToolUse": [{ hooks: [{ type: "command", command: tell }] }],
    "hooks.PermissionRequest": [
      { hooks: [{ type: "command", command: ask, timeout: ASK_TIMEOUT_S }] },
    ],
  };
}

/** A request for approval is in `open` until it is settled or passed on. */
export function readHook(
  { input, reply }: HookCall,
  permissions: Permissions,
  open: Set<unknown>,
): Sighting[] {
  const name = input.tool_name === "Bash" ? "shell" : String(input.tool_name);
  // Leave out the model's justification, whose wording changes each time.
  const { description: _, ...call } = asObject(input.tool_input) ?? {};
  const text = (Object.keys(call).length === 1 && asString(call.command)) || stableJson(call);
  if (input.hook_event_name === "PreToolUse") {
    // A question or a message has an event of its own, and a sub-agent's work is not the turn's.
    const isShown = !/request_user_input|send_message_to_user/.test(name) && !input.agent_id;
    return isShown ? [tool(name, text)] : [];
  }
  if (input.hook_event_name !== "PermissionRequest") return [];

  function settle(answer: Answer): Promise<boolean> {
    open.delete(input);
    const message = answer.kind === "decline" ? answer.message : "This was not allowed.";
    const decision =
      answer.kind === "allow" ? { behavior: "allow" } : { behavior: "deny", message };
    return reply({ hookSpecificOutput: { hookEventName: "PermissionRequest", decision } });
  }
  if (isAllowed(name, permissions)) {
    void settle({ kind: "allow" });
    return [];
  }
  const event = { kind: "permission", id: randomUUID(), tool: name, text } as const;
  open.add(input);
  function pass(): void {
    open.delete(input);
    void reply();
  }
  return [{ kind: "request", event, settle, pass }];
}
