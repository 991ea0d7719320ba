import {
  addUsage,
  asArray,
  asNumber,
  asObject,
  asString,
  type JsonObject,
  NO_USAGE,
  type TurnEnding,
  type TurnEvent,
  type Usage,
} from "@awf/harness";
import { contentEvents } from "./content.ts";
import { compactionFailure, type ErrorClues, resultFailure } from "./failures.ts";
import { apiUsage, NO_TOTALS, resultUsage, type Totals, totalsOf } from "./usage.ts";

/** Follows claude's messages through one turn. Does no I/O, and passes over what it does not know. */
export class TurnReader {
  /** Set by the result that answers the last prompt, or by one that fails. */
  ending: TurnEnding | undefined;
  /** Set while claude still retries, which it would do for three minutes. */
  loginRefused = false;
  /** Absent until the session holds a conversation. */
  totals: Totals | undefined;

  readonly #unanswered = new Set<string>();
  #clues: ErrorClues = {};
  #compacted = false;
  #billed = NO_USAGE;
  /** Model replies that no result has counted yet, by id: each block of one repeats its usage. */
  readonly #unbilled = new Map<unknown, Usage>();

  constructor(promptId: string, totals: Totals | undefined) {
    this.#unanswered.add(promptId);
    this.totals = totals;
  }

  get usage(): Usage {
    return [...this.#unbilled.values()].reduce(addUsage, this.#billed);
  }

  /** A prompt that comes during the model's last message gets a result of its own, later. */
  awaitAlso(promptId: string): void {
    this.#unanswered.add(promptId);
  }

  /** Takes in one message, and returns the progress that it shows. */
  read(message: JsonObject): TurnEvent[] {
    if (message.type === "assistant") return this.#readAssistant(message);
    if (message.type === "result") this.#readResult(message);
    else if (message.type === "rate_limit_event") this.#readRateLimit(message);
    else if (message.subtype === "api_retry") this.#readRetry(message);
    else if (message.subtype === "compact_boundary") this.#compacted = true;
    return [];
  }

  #readAssistant(message: JsonObject): TurnEvent[] {
    this.totals ??= NO_TOTALS;
    const error = asString(message.error);
    if (!message.parent_tool_use_id) {
      this.#clues = error === undefined ? {} : { ...this.#clues, error };
    }
    if (error !== undefined) return [];
    const reply = asObject(message.message);
    this.#unbilled.set(reply?.id, apiUsage(reply?.usage));
    return contentEvents(message);
  }

  #readRateLimit(message: JsonObject): void {
    const limit = asObject(message.rate_limit_info);
    const seconds = asNumber(limit?.resetsAt);
    if (limit?.status !== "rejected" || seconds === undefined) return;
    this.#clues = { ...this.#clues, retryAt: seconds * 1000 };
  }

  #readRetry(message: JsonObject): void {
    // The first retry is where claude renews an expired token.
    const renewed = (asNumber(message.attempt) ?? 0) > 1;
    if (renewed && message.error === "authentication_failed") this.loginRefused = true;
  }

  #readResult(result: JsonObject): void {
    this.#billed = addUsage(this.#billed, resultUsage(result, this.totals ?? NO_TOTALS));
    this.#unbilled.clear();
    this.totals = totalsOf(result);
    const answered = this.#answeredBy(result);
    for (const id of answered) this.#unanswered.delete(id);
    if (answered.length > 0) {
      const uncompacted = result.local_command === "compact" && !this.#compacted;
      const failure =
        resultFailure(result, this.#clues) ?? (uncompacted ? compactionFailure(result) : undefined);
      if (failure) this.ending = { kind: "failed", ...failure };
      else if (this.#unanswered.size === 0) this.ending = { kind: "completed" };
    }
    this.#clues = {};
  }

  /** claude also takes turns unasked, as when a background command ends. Those have an `origin`. */
  #answeredBy(result: JsonObject): string[] {
    const named = asArray(result.user_message_uuids);
    return [...this.#unanswered].filter((id) =>
      named.length > 0 ? named.includes(id) : !result.origin,
    );
  }
}
