import {
  type Answer,
  asObject,
  asString,
  type JsonObject,
  type Permissions,
  type TurnEvent,
} from "@awf/harness";
import { afterCompactionOutput } from "./after-compaction.ts";
import type { Background } from "./background.ts";
import { grants } from "./permissions.ts";
import { elicitationOf } from "./protocol/elicitation.ts";
import { controlResponse } from "./protocol/input.ts";
import { decisionOn, requestEvent } from "./protocol/tool-requests.ts";

/** The questions, permission requests and hooks on which claude waits. */
export class OpenRequests {
  afterCompaction: string | undefined;
  readonly #send: (message: JsonObject) => void;
  readonly #permissions: Permissions;
  readonly #background: Background;
  readonly #open = new Map<string, JsonObject>();

  constructor(
    send: (message: JsonObject) => void,
    permissions: Permissions,
    background: Background,
  ) {
    this.#send = send;
    this.#permissions = permissions;
    this.#background = background;
  }

  get anyOpen(): boolean {
    return this.#open.size > 0;
  }

  /** Handles one message, and returns the questions and permission requests in it. */
  read(message: JsonObject): TurnEvent[] {
    const id = asString(message.request_id) ?? "";
    if (message.type === "control_cancel_request") this.#close(id);
    if (message.type !== "control_request") return [];
    const request = asObject(message.request) ?? {};
    if (request.subtype === "hook_callback") {
      const [part, input] = [Number(request.callback_id), asObject(request.input) ?? {}];
      this.#send(controlResponse(id, afterCompactionOutput(this.afterCompaction, part, input)));
      return [];
    }
    const elicits = request.subtype === "elicitation";
    if (!elicits && grants(this.#permissions, request)) {
      this.#send(controlResponse(id, decisionOn(request, { kind: "allow" })));
      return [];
    }
    this.#open.set(id, request);
    this.#background.requestRaised();
    return [elicits ? elicitationOf(id, request).event : requestEvent(id, request)];
  }

  isElicitation(id: string): boolean {
    return this.#open.get(id)?.subtype === "elicitation";
  }

  /** False if claude no longer waits on `id`. */
  answer(id: string, answer: Answer): boolean {
    const request = this.#open.get(id);
    if (!request) return false;
    const response = this.isElicitation(id)
      ? elicitationOf(id, request).resultOf(answer)
      : decisionOn(request, answer);
    this.#send(controlResponse(id, response));
    this.#close(id);
    return true;
  }

  /**
   * Declines every open request. A background subagent outlives the turn, and would wait for ever.
   */
  declineAll(): void {
    const message = "The turn ended before anybody answered this.";
    for (const id of this.#open.keys()) this.answer(id, { kind: "decline", message });
  }

  #close(id: string): void {
    if (this.#open.delete(id)) this.#background.requestClosed();
  }
}
