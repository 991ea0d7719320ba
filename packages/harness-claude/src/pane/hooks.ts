import { randomUUID } from "node:crypto";
import type { Answer, HookCall, HookInbox, JsonObject, Permissions, Sighting } from "@awf/harness";
import { ASK_TIMEOUT_S } from "@awf/harness/internal";
import { PARTS } from "../after-compaction.ts";
import { grants } from "../permissions.ts";
import { elicitationOf } from "../protocol/elicitation.ts";
import { decisionOn, requestEvent } from "../protocol/tool-requests.ts";

/** The `hooks` of claude's settings. A call for a part of `afterCompaction` has `awf_part` added. */
export function hookSettings({ tell, ask }: HookInbox): JsonObject {
  const run = (command: string, more?: JsonObject) => [
    { hooks: [{ type: "command", command, ...more }] },
  ];
  const parts = PARTS.map((part) => ({
    type: "command",
    command: `sed '1s/^{/{"awf_part":${part},/' | ${ask}`,
  }));
  return {
    SessionStart: [...run(tell), { matcher: "compact", hooks: parts }],
    UserPromptSubmit: run(tell),
    Stop: run(tell),
    StopFailure: run(tell),
    PermissionRequest: run(ask, { timeout: ASK_TIMEOUT_S }),
    Elicitation: run(ask, { timeout: ASK_TIMEOUT_S }),
  };
}

/**
 * claude also shows its own dialog meanwhile. If a person answers that, the hook is left waiting.
 */
export function permissionRequest(
  { input, reply }: HookCall,
  permissions: Permissions,
  isAnsweredInPane: () => boolean,
): Sighting[] {
  const request = { tool_name: input.tool_name, input: input.tool_input };
  const settle = async (answer: Answer) => {
    const answeredInPane = isAnsweredInPane();
    const decision = decisionOn(request, answer);
    const output = { hookSpecificOutput: { hookEventName: "PermissionRequest", decision } };
    return (await reply(output)) && !answeredInPane;
  };
  if (grants(permissions, request)) {
    void settle({ kind: "allow" });
    return [];
  }
  const event = requestEvent(randomUUID(), request);
  return [{ kind: "request", event, settle, pass: () => void reply() }];
}

export function elicitationRequest({ input, reply }: HookCall): Sighting {
  const { event, resultOf } = elicitationOf(randomUUID(), input);
  return {
    kind: "request",
    event,
    async settle(answer, steer) {
      // A refusal to an MCP server cannot carry a message, so steer it into the turn.
      if (answer.kind === "decline") await steer(answer.message);
      return reply({ hookSpecificOutput: { hookEventName: "Elicitation", ...resultOf(answer) } });
    },
    pass: () => void reply(),
  };
}
