import {
  type Answer,
  asObject,
  asString,
  type JsonObject,
  type Permissions,
  type TurnEvent,
} from "@awf/harness";
import { grants } from "./permissions.ts";
import { controlResponse } from "./protocol/input.ts";
import { decisionOn, requestEvent } from "./protocol/tool-requests.ts";

/** The questions and permission requests on which claude waits. */
export class OpenRequests {
  readonly #send: (message: JsonObject) => void;
  readonly #permissions: Permissions;
  readonly #open = new Map<string, JsonObject>();

  constructor(send: (message: JsonObject) => void, permissions: Permissions) {
    this.#send = send;
    this.#permissions = permissions;
  }

  /** Takes in one message, and returns what it asks. */
  read(message: JsonObject): TurnEvent[] {
    const id = asString(message.request_id) ?? "";
    if (message.type === "control_cancel_request") this.#open.delete(id);
    if (message.type !== "control_request") return [];
    const request = asObject(message.request) ?? {};
    this.#open.set(id, request);
    if (!grants(this.#permissions, request)) return [requestEvent(id, request)];
    this.answer(id, { kind: "allow" });
    return [];
  }

  /** False if claude no longer waits on `id`. */
  answer(id: string, answer: Answer): boolean {
    const request = this.#open.get(id);
    if (request) this.#send(controlResponse(id, decisionOn(request, answer)));
    return this.#open.delete(id);
  }

  /** A subagent in the background outlives the turn, and would wait for ever. */
  declineAll(): void {
    const message = "The turn ended before anybody answered this.";
    for (const id of this.#open.keys()) this.answer(id, { kind: "decline", message });
  }
}
