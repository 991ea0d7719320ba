import { asArray, asString, type JsonObject, type TurnEnding } from "@awf/harness";
import { Activity, COMPLETED, INTERRUPTED, type Link } from "./activity.ts";
import type { Response } from "./connection.ts";
import { progressOf, replyOf } from "./events.ts";

export class Turn extends Activity {
  readonly #prompt: string;
  #lastReply: JsonObject | undefined;
  /** Set while pi runs. */
  #onSettled: ((event: JsonObject) => void) | undefined;
  #steering: Promise<Response>[] = [];

  constructor(link: Link, prompt: string) {
    super(link);
    this.#prompt = prompt;
  }

  hear(event: JsonObject): void {
    for (const progress of progressOf(event)) this.emit(progress);
    this.#lastReply = replyOf(event) ?? this.#lastReply;
    // An abort that came while pi was still preparing the prompt did nothing.
    if (event.type === "agent_start" && !this.listening) void this.link.connection.command("abort");
    // `agent_end` is not the end: a retry or a compaction may follow it.
    if (event.type !== "agent_settled") return;
    this.#onSettled?.(event);
    this.#onSettled = undefined;
  }

  /** After true, the turn does not complete until the model has read `message`. */
  async steer(message: string): Promise<boolean> {
    if (!this.listening || !this.#onSettled) return false;
    const queued = this.link.connection.command("steer", { message });
    this.#steering.push(queued);
    return "data" in (await queued);
  }

  protected async work(): Promise<TurnEnding> {
    let ending = await this.#runPrompt(this.#prompt);
    // Words that just missed pi's run get another, which to the reader is the same turn.
    while (ending.kind === "completed" && this.#steering.length > 0) {
      await Promise.all(this.#steering.splice(0));
      const queue = await this.link.connection.command("clear_queue");
      if (!("data" in queue)) return this.failed(queue);
      const unread = asArray(queue.data.steering).join("\n\n");
      if (unread) ending = this.listening ? await this.#runPrompt(unread) : INTERRUPTED;
    }
    return ending;
  }

  async #runPrompt(message: string): Promise<TurnEnding> {
    const settled = new Promise<JsonObject>((resolve) => {
      this.#onSettled = resolve;
    });
    const response = await this.link.connection.command("prompt", { message });
    if (!("data" in response)) return this.failed(response);
    // One of the user's extensions took the prompt for itself, and no run follows.
    if (response.data.disposition === "handled") {
      this.#onSettled = undefined;
      return COMPLETED;
    }
    const { aborted } = await settled;
    const { stopReason, errorMessage } = this.#lastReply ?? {};
    if (stopReason === "stop") return COMPLETED;
    if (aborted || stopReason === "aborted") return INTERRUPTED;
    if (stopReason !== "error") return COMPLETED;
    return this.failed({ refusal: asString(errorMessage) ?? "The model's request failed." });
  }
}
