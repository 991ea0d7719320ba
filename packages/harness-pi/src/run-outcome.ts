import { asString, type JsonObject, type TurnEnding } from "@awf/harness";
import { COMPLETED, INTERRUPTED } from "./activity.ts";
import { replyOf } from "./events.ts";
import { TRANSIENT_ERROR } from "./extension.ts";
import { providerFailure } from "./failures.ts";

/** Works out from pi's events how its work on a prompt has ended. */
export class RunOutcome {
  #stopReason: unknown;
  #error: string | undefined;
  /** The latest error of a kind that pi itself tries again. */
  #transient: unknown;
  #aborted = false;

  handle(event: JsonObject): void {
    const { type, errorMessage } = event;
    const reply = replyOf(event);
    if (type === "agent_start") this.#stopReason = undefined;
    if (reply) [this.#stopReason, this.#error] = [reply.stopReason, asString(reply.errorMessage)];
    // After a context overflow, the error that counts is that of the compaction which tried to fix
    // it.
    if (type === "compaction_end" && event.reason === "overflow") {
      this.#error = asString(errorMessage) ?? this.#error;
    }
    if (type === "auto_retry_start" || type === TRANSIENT_ERROR) this.#transient = errorMessage;
    if (type === "agent_settled") this.#aborted = event.aborted === true;
  }

  ending(provider: string | undefined): TurnEnding {
    if (this.#stopReason === "stop") return COMPLETED;
    if (this.#aborted || this.#stopReason === "aborted") return INTERRUPTED;
    if (this.#stopReason !== "error") return COMPLETED;
    const error = this.#error ?? "The model's request failed.";
    const failure = providerFailure(error, provider, Date.now(), error === this.#transient);
    return { kind: "failed", ...failure };
  }
}
