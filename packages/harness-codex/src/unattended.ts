import { asArray, asObject, type JsonObject } from "@awf/harness";
import type { Call } from "./connection.ts";

const DENIED = { decision: { denied: { rejection: "Nobody is here to approve this." } } };

const ANSWERS = new Map<string, JsonObject>([
  ["item/commandExecution/requestApproval", { decision: "decline" }],
  ["item/fileChange/requestApproval", { decision: "decline" }],
  ["item/permissions/requestApproval", { permissions: {}, scope: "turn" }],
  ["item/tool/requestUserInput", { answers: {} }],
  ["mcpServer/elicitation/request", { action: "decline", content: null, _meta: null }],
  ["execCommandApproval", DENIED],
  ["applyPatchApproval", DENIED],
]);

/** The answer to a request that is meant for a person: approvals are denied, questions skipped. */
export function answerUnattended({ method }: Call): JsonObject | undefined {
  return ANSWERS.get(method);
}

/**
 * `request_user_input_async` sends no request: its questions come as a message, and the model
 * expects the answer as more input. Returns that input, if `call` is such a message.
 */
export function replyUnattended({ method, params }: Call): string | undefined {
  const asks = method === "item/completed" && asArray(asObject(params.item)?.questions).length > 0;
  return asks ? "Nobody answered your question. Go on with your own best judgement." : undefined;
}
