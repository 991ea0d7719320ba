import { asObject, type Image, type Json, type JsonObject } from "@awf/harness";

const HANDLED: readonly unknown[] = ["can_use_tool", "elicitation", "hook_callback"];
const NOT_A_COMMAND = "<system-reminder>The text above is not a slash command.</system-reminder>";

/** Text for the model. claude names `id` in the result that answers it. */
export function promptMessage(
  id: string,
  prompt: string,
  images: readonly JsonObject[] = [],
): JsonObject {
  // claude looks for a command in the last block alone.
  const texts = /^\s*\//.test(prompt) ? [prompt, NOT_A_COMMAND] : [prompt];
  // The provider refuses half of a surrogate pair, in that request and in every later one.
  const blocks = texts.map((text) => ({ type: "text", text: text.toWellFormed() }));
  return userMessage(id, [...images, ...blocks]);
}

export function imageBlock({ mediaType }: Image, bytes: Buffer): JsonObject {
  return {
    type: "image",
    source: { type: "base64", media_type: mediaType, data: bytes.toString("base64") },
  };
}

/** A message from awf itself during a turn. claude does not present it as typed by the user. */
export function asideMessage(id: string, text: string): JsonObject {
  return { ...promptMessage(id, text), text_not_typed: true };
}

/** One of claude's own commands, such as `/compact`. */
export function commandMessage(id: string, command: string): JsonObject {
  return userMessage(id, command.toWellFormed());
}

function userMessage(id: string, content: Json): JsonObject {
  return { type: "user", uuid: id, message: { role: "user", content } };
}

/** A message that joins the conversation without calling the model. */
export function noteMessage(id: string, note: string): JsonObject {
  return { ...promptMessage(id, note), shouldQuery: false };
}

export function controlRequest(
  subtype: "initialize" | "interrupt",
  fields: JsonObject = {},
): JsonObject {
  return { type: "control_request", request_id: subtype, request: { subtype, ...fields } };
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
  if (type !== "control_request" || HANDLED.includes(subtype)) return undefined;
  const error = `awf does not handle ${subtype} requests.`;
  return { type: "control_response", response: { request_id, subtype: "error", error } };
}
