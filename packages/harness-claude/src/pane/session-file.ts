import {
  asArray,
  asNumber,
  asObject,
  asString,
  type Failure,
  type JsonObject,
  NO_USAGE,
  type Sighting,
  type TurnEnding,
  type Usage,
} from "@awf/harness";
import { textOfContent, usageBetween } from "@awf/harness/internal";
import { contentEvents } from "../protocol/content.ts";
import {
  refusalIn,
  refusedPrompt,
  resetOf,
  resultFailure,
  stoppedByHook,
} from "../protocol/failures.ts";
import { apiUsage } from "../protocol/usage.ts";

const INTERRUPTION = /^\[Request interrupted by user/;
/**
 * Entries left by a person's own slash command or shell command. The model is not called for them.
 */
const LOCAL = /^<(command-name|local-command-|bash-)/;

/** Reads the entries of claude's session file, and of its subagents' files. Does no I/O. */
export class SessionFileReader {
  /** The prompt that claude is working on. */
  working: { readonly promptId: unknown } | undefined;
  prompted = false;
  /** The id of an entry from the last turn that completed. */
  lastEntry: string | undefined;
  /** The last submitted prompt. The session file does not hold it if a hook refuses it. */
  submitted = "";
  #lastReply: string | undefined;
  /** Each block of a reply is an entry of its own, and repeats the reply's usage so far. */
  readonly #counted = new Map<unknown, Usage>();

  read(entry: JsonObject): Sighting[] {
    if (entry.type === "assistant") return this.#readReply(entry);
    if (entry.isSidechain) return [];
    if (entry.type === "user") return this.#readUser(entry);
    if (entry.type === "system") return this.#readNotice(entry);
    const { type, prompt, message, hookEvent } = asObject(entry.attachment) ?? {};
    if (type === "hook_stopped_continuation" && hookEvent !== "Stop") {
      return this.end({ kind: "blocked", reason: stoppedByHook(asString(message)) });
    }
    return type === "queued_command" ? [{ kind: "heard", text: textOfContent(prompt) }] : [];
  }

  end(ending: TurnEnding): Sighting[] {
    if (!this.working) return [];
    this.working = undefined;
    if (ending.kind === "completed") this.lastEntry = this.#lastReply;
    return [{ kind: "ended", ending }];
  }

  #readUser(entry: JsonObject): Sighting[] {
    const text = textOfContent(asObject(entry.message)?.content);
    if (INTERRUPTION.test(text)) return this.end({ kind: "interrupted" });
    if (!text || entry.isMeta || entry.isCompactSummary || LOCAL.test(text)) return [];
    this.working = { promptId: entry.promptId };
    this.prompted = true;
    return [{ kind: "heard", text }];
  }

  #readReply(entry: JsonObject): Sighting[] {
    const { id, usage, content } = asObject(entry.message) ?? {};
    if (entry.isApiErrorMessage) {
      if (entry.isSidechain) return [];
      const result = {
        result: textOfContent(content),
        api_error_status: asNumber(entry.apiErrorStatus),
      };
      const clues = {
        error: asString(entry.error) ?? "unknown",
        retryAt: resetOf(entry.quotaLimits),
      };
      return this.end(endingOf(resultFailure({ ...result, api_error: entry.apiError }, clues)));
    }
    if (!entry.isSidechain) this.#lastReply = asString(entry.uuid);
    const [before, now] = [this.#counted.get(id) ?? NO_USAGE, apiUsage(usage)];
    this.#counted.set(id, now);
    const progress = contentEvents({ ...entry, parent_tool_use_id: entry.isSidechain });
    return [{ kind: "spent", usage: usageBetween(before, now) }, ...progress];
  }

  #readNotice(entry: JsonObject): Sighting[] {
    const { subtype } = entry;
    if (subtype === "compact_boundary") return [{ kind: "compacted" }];
    const refusal = refusalIn(entry);
    if (refusal !== undefined) {
      const reason = refusedPrompt(refusal);
      // With `continue: false` the prompt stays in the conversation, so it was already reported as
      // heard.
      const heard = String(entry.content).startsWith("Operation stopped");
      return heard
        ? this.end({ kind: "blocked", reason })
        : [{ kind: "refused", text: this.submitted, reason }];
    }
    // A user's Stop hook may send claude back to work. That hook is then listed among the errors.
    const stopped = subtype === "stop_hook_summary" && asArray(entry.hookErrors).length === 0;
    return stopped || subtype === "turn_duration" ? this.end({ kind: "completed" }) : [];
  }
}

export function endingOf(failure: Failure | undefined): TurnEnding {
  return failure ? { kind: "failed", ...failure } : { kind: "completed" };
}
