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
import { compact } from "../approvals.ts";
import { tool } from "../events.ts";

/** A question may be open for days. */
const ASK_TIMEOUT_S = 2_000_000;

/** The session file shows a command only once it has run, and a request for approval never. */
export function hookSettings({ tell, ask }: HookInbox): JsonObject {
  return {
    "hooks.PreToolUse": [{ hooks: [{ type: "command", command: tell }] }],
    "hooks.PermissionRequest": [
      { hooks: [{ type: "command", command: ask, timeout: ASK_TIMEOUT_S }] },
    ],
  };
}

export function readHook({ input, reply }: HookCall, permissions: Permissions): Sighting[] {
  const name = input.tool_name === "Bash" ? "shell" : String(input.tool_name);
  // Without the model's justification, which it words anew each time.
  const { description: _, ...call } = asObject(input.tool_input) ?? {};
  const text = (Object.keys(call).length === 1 && asString(call.command)) || compact(call);
  if (input.hook_event_name === "PreToolUse") {
    return name.includes("request_user_input") ? [] : [tool(name, text)];
  }
  if (input.hook_event_name !== "PermissionRequest") return [];

  function settle(answer: Answer): Promise<boolean> {
    const message = answer.kind === "decline" ? answer.message : "This was not allowed.";
    const decision =
      answer.kind === "allow" ? { behavior: "allow" } : { behavior: "deny", message };
    return reply({ hookSpecificOutput: { hookEventName: "PermissionRequest", decision } });
  }
  if (permissions.level === "full") {
    void settle({ kind: "allow" });
    return [];
  }
  const event = { kind: "permission", id: randomUUID(), tool: name, text } as const;
  return [{ kind: "request", event, settle, pass: () => void reply() }];
}
