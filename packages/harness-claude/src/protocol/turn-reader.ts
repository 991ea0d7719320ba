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
import {
  compactionFailure,
  type ErrorClues,
  refusalIn,
  refusedPrompt,
  resetOf,
  resultFailure,
  stoppedByHook,
} from "./failures.ts";
import { apiUsage, NO_TOTALS, resultUsage, type Totals, totalsOf } from "./usage.ts";

/** Follows claude's messages through one turn. Does no I/O, and ignores unknown messages. */
export class TurnReader {
  /** Set by the result that answers the last prompt, or by one that fails. A later run clears it. */
  ending: TurnEnding | undefined;
  /**
   * Set when the login is refused and claude is still retrying, which it would do for three
   * minutes.
   */
  loginRefused = false;
  /** Absent until the session holds a conversation. */
  totals: Totals | undefined;
  compacted = false;
  /** The id of the conversation's latest entry. */
  lastEntry: string | undefined;

  readonly #promptId: string;
  readonly #unanswered = new Set<string>();
  /**
   * The prompts that claude has finished with. No result names one that a hook refused between tool
   * calls.
   */
  readonly #taken = new Set<unknown>();
  /** The model has been woken by its background work. */
  #woken = false;
  #refusal: string | undefined;
  #clues: ErrorClues = {};
  #billed = NO_USAGE;
  /** Model replies that no result has counted yet, by id: each block of one repeats its usage. */
  readonly #unbilled = new Map<unknown, Usage>();

  constructor(promptId: string, totals: Totals | undefined) {
    this.#promptId = promptId;
    this.#unanswered.add(promptId);
    this.totals = totals;
  }

  get usage(): Usage {
    return [...this.#unbilled.values()].reduce(addUsage, this.#billed);
  }

  /**
   * Waits for another prompt's result too. One sent during the model's last message gets its own
   * result.
   */
  awaitAlso(promptId: string): void {
    this.#unanswered.add(promptId);
    if (this.ending?.kind === "completed") this.ending = undefined;
  }

  /** Takes in one message, and returns the progress that it shows. */
  read(message: JsonObject): TurnEvent[] {
    if (message.type === "assistant") return this.#readAssistant(message);
    if (message.type === "result") this.#readResult(message);
    else if (message.type === "rate_limit_event") this.#readRateLimit(message);
    else if (message.subtype === "api_retry") this.#readRetry(message);
    else if (message.subtype === "informational") this.#refusal ??= refusalIn(message);
    else if (message.subtype === "compact_boundary") this.#readCompaction(message);
    else if (message.type === "command_lifecycle" && message.state === "completed") {
      this.#taken.add(message.command_uuid);
    } else if (message.subtype === "init" && this.ending?.kind === "completed") {
      [this.ending, this.#woken] = [undefined, true];
    }
    return [];
  }

  #readCompaction(message: JsonObject): void {
    if (message.parent_tool_use_id || message.agent_id) return;
    this.compacted = true;
    this.lastEntry = asString(message.uuid);
  }

  #readAssistant(message: JsonObject): TurnEvent[] {
    this.totals ??= NO_TOTALS;
    const error = asString(message.error);
    if (!message.parent_tool_use_id) {
      this.#clues = error === undefined ? {} : { ...this.#clues, error };
    }
    if (error !== undefined) return [];
    if (!message.parent_tool_use_id) this.lastEntry = asString(message.uuid);
    const reply = asObject(message.message);
    this.#unbilled.set(reply?.id, apiUsage(reply?.usage));
    return contentEvents(message);
  }

  #readRateLimit(message: JsonObject): void {
    const retryAt = resetOf(message.rate_limit_info);
    if (retryAt !== undefined) this.#clues = { ...this.#clues, retryAt };
  }

  #readRetry(message: JsonObject): void {
    // On its first retry, claude renews an expired token.
    const renewed = (asNumber(message.attempt) ?? 0) > 1;
    if (renewed && message.error === "authentication_failed") this.loginRefused = true;
  }

  #readResult(result: JsonObject): void {
    this.#billed = addUsage(this.#billed, resultUsage(result, this.totals ?? NO_TOTALS));
    this.#unbilled.clear();
    this.totals = totalsOf(result);
    const answered = this.#answeredBy(result);
    for (const id of answered) this.#unanswered.delete(id);
    if (answered.length > 0 || this.#woken) {
      const uncompacted = result.local_command === "compact" && !this.compacted;
      const failure =
        resultFailure(result, this.#clues) ?? (uncompacted ? compactionFailure(result) : undefined);
      const reason = this.#blockedReason(result, answered);
      if (failure) this.ending = { kind: "failed", ...failure };
      else if (reason) this.ending = { kind: "blocked", reason };
      else if (this.#unanswered.size === 0) this.ending = { kind: "completed" };
    }
    this.#clues = {};
    this.#woken = false;
    this.#refusal = undefined;
  }

  /** Why a hook blocked the turn, if one did. A refused steering message does not block it. */
  #blockedReason(result: JsonObject, answered: readonly string[]): string | undefined {
    if (result.terminal_reason === "hook_stopped") return stoppedByHook(undefined);
    if (this.#refusal === undefined || result.num_turns !== 0) return undefined;
    return this.#woken || answered.includes(this.#promptId)
      ? refusedPrompt(this.#refusal)
      : undefined;
  }

  /**
   * The prompts that `result` answers. A turn that claude starts by itself has an `origin`, and
   * answers none.
   */
  #answeredBy(result: JsonObject): string[] {
    const named = asArray(result.user_message_uuids);
    return [...this.#unanswered].filter(
      (id) => this.#taken.has(id) || (named.length > 0 ? named.includes(id) : !result.origin),
    );
  }
}
