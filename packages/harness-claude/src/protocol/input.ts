import { asObject, type JsonObject } from "@awf/harness";
import { answerToolRequest } from "../permissions.ts";

/** claude names `id` in the result that answers this prompt. */
export function promptMessage(id: string, prompt: string): JsonObject {
  return { type: "user", uuid: id, message: { role: "user", content: prompt } };
}

export function controlRequest(subtype: "initialize" | "interrupt"): JsonObject {
  return { type: "control_request", request_id: subtype, request: { subtype } };
}

/** claude waits for ever on a request with no response, so one that we do not know gets an error. */
export function controlResponse(message: JsonObject): JsonObject {
  const request = asObject(message.request);
  const outcome =
    request?.subtype === "can_use_tool"
      ? { subtype: "success", response: answerToolRequest(request) }
      : { subtype: "error", error: `awf does not handle ${request?.subtype} requests.` };
  return { type: "control_response", response: { request_id: message.request_id, ...outcome } };
}
