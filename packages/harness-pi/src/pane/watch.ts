import { randomUUID } from "node:crypto";
import {
  asString,
  type HookCall,
  type JsonObject,
  type PaneState,
  type SessionOptions,
  type Sighting,
} from "@awf/harness";
import { dialogOf } from "../dialogs.ts";
import { isCompaction, progressOf, usageOf } from "../events.ts";
import { providerFailure } from "../failures.ts";
import { noticeOf, swallowedReason } from "../notices.ts";
import { RunOutcome } from "../run-outcome.ts";

/**
 * How long to wait before deciding that an extension swallowed a prompt. pi does not say, and a
 * slow extension looks the same.
 */
const SWALLOWED_AFTER_MS = 10_000;
const TAKEN_UP = ["before_agent_start", "compaction_start", "heard", "no_login"];

/** Follows what awf's extension reports from a pane. */
export class PaneWatcher {
  /** A person's `/new` moves pi to another session. */
  session: { readonly id: string; readonly file: string } | undefined;
  /** The latest answer to `ROOM_KEY`. */
  room: JsonObject | undefined;
  readonly #options: SessionOptions;
  readonly #outcome = new RunOutcome();
  #provider: string | undefined;
  #working = false;
  #dialogs = 0;
  #compacting = false;
  /**
   * The prompt that the user's extensions are handling, their notices since, and when pi last sent
   * an event.
   */
  #submitted: { readonly text: string; readonly notices: string[]; at: number } | undefined;

  constructor(options: SessionOptions) {
    this.#options = options;
  }

  get state(): PaneState {
    if (!this.session) return "starting";
    if (this.#dialogs > 0) return "dialog";
    return this.#working || this.#compacting ? "busy" : "idle";
  }

  handle(call: HookCall): Sighting[] {
    const { input: event } = call;
    this.#note(event);
    this.#followPrompt(event);
    return [
      { kind: "line", text: JSON.stringify(event) },
      { kind: "spent", usage: usageOf(event) },
      ...progressOf(event),
      ...this.#request(call),
      ...this.#milestones(event),
    ];
  }

  /**
   * Reports a swallowed prompt. Without a notice, that is left to the pane session's stall
   * detector.
   */
  swallowed(): Sighting[] {
    if (!this.#submitted?.notices.length || this.state !== "idle") return [];
    const { text, notices, at } = this.#submitted;
    if (performance.now() - at < SWALLOWED_AFTER_MS) return [];
    this.#submitted = undefined;
    return [{ kind: "refused", text, reason: swallowedReason(notices) }];
  }

  #note(event: JsonObject): void {
    const { type, id, file } = event;
    if (type === "session_start" && typeof id === "string" && typeof file === "string") {
      this.session = { id, file };
      this.#provider = asString(event.provider);
    }
    if (type === "room_made") this.room = event;
    if (type === "compaction_start") this.#compacting = true;
    if (type === "compaction_end") this.#compacting = false;
    if (type === "agent_start" || type === "agent_settled") this.#working = type === "agent_start";
    if (type === "ui_prompt_start") this.#dialogs++;
    if (type === "ui_prompt_end") this.#dialogs = Math.max(0, this.#dialogs - 1);
    this.#outcome.handle(event);
  }

  #followPrompt(event: JsonObject): void {
    const notice = noticeOf(event);
    if (notice) {
      this.#options.warn?.(`pi: ${notice}`);
      this.#submitted?.notices.push(notice);
    }
    if (TAKEN_UP.includes(String(event.type))) this.#submitted = undefined;
    if (event.type === "input" && !this.#working) {
      this.#submitted = { text: asString(event.text) ?? "", notices: [], at: 0 };
    }
    if (this.#submitted) this.#submitted.at = performance.now();
  }

  #milestones(event: JsonObject): Sighting[] {
    const heard: Sighting = { kind: "heard", text: asString(event.text) ?? "" };
    switch (event.type) {
      case "heard":
        return [heard];
      case "no_login": {
        const failure = providerFailure("No API key found.", this.#provider, Date.now());
        return [heard, { kind: "ended", ending: { kind: "failed", ...failure } }];
      }
      case "agent_settled":
        return [{ kind: "ended", ending: this.#outcome.ending(this.#provider) }];
      default:
        return isCompaction(event) ? [{ kind: "compacted" }] : [];
    }
  }

  #request({ input, reply }: HookCall): Sighting[] {
    const dialog = dialogOf({ ...input, id: randomUUID() }, this.#options);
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
