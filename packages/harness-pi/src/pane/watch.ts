import { randomUUID } from "node:crypto";
import {
  asString,
  type HookCall,
  type JsonObject,
  type PaneState,
  type Sighting,
  type TurnEnding,
} from "@awf/harness";
import { COMPLETED, INTERRUPTED } from "../activity.ts";
import { dialogOf } from "../dialogs.ts";
import { progressOf, replyOf, usageOf } from "../events.ts";
import { providerFailure } from "../failures.ts";
import type { Workspace } from "../writable.ts";

/** Follows what awf's extension reports from a pane. */
export class Watch {
  /** A person's `/new` moves pi to another session. */
  session: { readonly id: string; readonly file: string } | undefined;
  /** The latest answer to `ROOM_KEY`. */
  room: JsonObject | undefined;
  readonly #workspace: Workspace;
  #provider: string | undefined;
  #working = false;
  #dialogs = 0;
  #lastReply: JsonObject | undefined;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  get state(): PaneState {
    if (!this.session) return "starting";
    if (this.#dialogs > 0) return "dialog";
    return this.#working ? "busy" : "idle";
  }

  hear(call: HookCall): Sighting[] {
    const { input: event } = call;
    this.#note(event);
    return [
      { kind: "line", text: JSON.stringify(event) },
      { kind: "spent", usage: usageOf(event) },
      ...progressOf(event),
      ...this.#request(call),
      ...this.#milestones(event),
    ];
  }

  #note(event: JsonObject): void {
    const { type, id, file } = event;
    if (type === "session_start" && typeof id === "string" && typeof file === "string") {
      this.session = { id, file };
      this.#provider = asString(event.provider);
    }
    if (type === "room_made") this.room = event;
    if (type === "agent_start") this.#lastReply = undefined;
    if (type === "agent_start" || type === "agent_settled") this.#working = type === "agent_start";
    if (type === "ui_prompt_start") this.#dialogs++;
    if (type === "ui_prompt_end") this.#dialogs = Math.max(0, this.#dialogs - 1);
    this.#lastReply = replyOf(event) ?? this.#lastReply;
  }

  #milestones({ type, text, aborted }: JsonObject): Sighting[] {
    const heard: Sighting = { kind: "heard", text: asString(text) ?? "" };
    const ended = (ending: TurnEnding): Sighting => ({ kind: "ended", ending });
    if (type === "heard") return [heard];
    if (type === "no_login") return [heard, ended(this.#failed("No API key found."))];
    return type === "agent_settled" ? [ended(this.#endingOfRun(aborted))] : [];
  }

  #endingOfRun(aborted: unknown): TurnEnding {
    const { stopReason, errorMessage } = this.#lastReply ?? {};
    if (stopReason === "stop") return COMPLETED;
    if (aborted || stopReason === "aborted") return INTERRUPTED;
    return stopReason === "error" ? this.#failed(errorMessage) : COMPLETED;
  }

  #failed(error: unknown): TurnEnding {
    const text = asString(error) ?? "The model's request failed.";
    const failure = providerFailure(text, this.#provider, Date.now());
    return { kind: "failed", ...failure };
  }

  #request({ input, reply }: HookCall): Sighting[] {
    const dialog = dialogOf({ ...input, id: randomUUID() }, this.#workspace);
    if (!dialog) return [];
    const { event, response } = dialog;
    if (!event) {
      void reply(response({ kind: "allow" }));
      return [];
    }
    const pass = () => void reply();
    return [{ kind: "request", event, settle: (answer) => reply(response(answer)), pass }];
  }
}
