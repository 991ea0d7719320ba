import { asObject, type JsonObject } from "@awf/harness";

/** claude names `id` in the result that answers this prompt. */
export function promptMessage(id: string, prompt: string): JsonObject {
  return { type: "user", uuid: id, message: { role: "user", content: prompt } };
}

/** With a leading slash, claude would run the word as a command and not show it to the model. */
export function wordMessage(id: string, word: string): JsonObject {
  return promptMessage(id, /^\s*\//.test(word) ? `Note: ${word}` : word);
}

/** Joins the conversation, and the model is not called. */
export function noteMessage(id: string, note: string): JsonObject {
  return { ...promptMessage(id, note), shouldQuery: false };
}

export function controlRequest(subtype: "initialize" | "interrupt"): JsonObject {
  return { type: "control_request", request_id: subtype, request: { subtype } };
}

export function controlResponse(id: string, response: JsonObject): JsonObject {
  return { type: "control_response", response: { request_id: id, subtype: "success", response } };
}

/** claude waits for ever on a request with no response, so one that we do not know gets an error. */
export function refusalOfUnknown({
  type,
  request,
  request_id,
}: JsonObject): JsonObject | undefined {
  const subtype = asObject(request)?.subtype;
  if (type !== "control_request" || subtype === "can_use_tool") return undefined;
  const error = `awf does not handle ${subtype} requests.`;
  return { type: "control_response", response: { request_id, subtype: "error", error } };
}
