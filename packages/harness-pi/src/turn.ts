import { asArray, type JsonObject, type TurnEnding, type TurnOptions } from "@awf/harness";
import { Activity, INTERRUPTED, type Link } from "./activity.ts";
import type { Response } from "./connection.ts";
import { progressOf } from "./events.ts";
import { noticeOf, swallowedReason } from "./notices.ts";
import { RunOutcome } from "./run-outcome.ts";

export class Turn extends Activity {
  readonly #prompt: string;
  readonly #options: TurnOptions;
  readonly #outcome = new RunOutcome();
  readonly #notices: string[] = [];
  #hasRun = false;
  /** pi reports itself idle while its extensions still delay `agent_settled`. */
  #isRunning = false;
  #takesSteering = false;
  #onSettled: (() => void) | undefined;
  #steering: Promise<Response>[] = [];

  constructor(link: Link, prompt: string, options: TurnOptions) {
    super(link);
    this.#prompt = prompt;
    this.#options = options;
  }

  handle(event: JsonObject): void {
    for (const progress of progressOf(event)) this.emit(progress);
    this.#outcome.handle(event);
    const notice = noticeOf(event);
    if (notice && !this.#hasRun) this.#notices.push(notice);
    // `agent_end` is not the end: a retry or a compaction may follow it.
    if (event.type === "agent_settled") {
      this.#isRunning = false;
      this.#onSettled?.();
    }
    if (event.type !== "agent_start") return;
    this.#hasRun = true;
    this.#isRunning = true;
    // An abort that came while pi was still preparing the prompt did nothing.
    if (!this.listening) void this.link.connection.command("abort");
  }

  /** If this returns true, the turn does not complete until the model has read `text`. */
  async steer(text: string): Promise<boolean> {
    if (!this.listening || !this.#takesSteering) return false;
    const queued = this.link.connection.command("steer", { message: asText(text) });
    this.#steering.push(queued);
    const response = await queued;
    return "data" in response && response.data.disposition !== "handled";
  }

  protected async work(): Promise<TurnEnding> {
    let ending = await this.#runPrompt(this.#prompt, this.#options);
    // A steering message that just missed pi's run gets another run, within the same turn.
    while (ending.kind === "completed" && this.#steering.length > 0) {
      await Promise.all(this.#steering.splice(0));
      const queue = await this.link.connection.command("clear_queue");
      if (!("data" in queue)) return this.failed(queue);
      const unread = asArray(queue.data.steering).join("\n\n");
      if (!unread) continue;
      if (!this.listening) return INTERRUPTED;
      ending = await this.#runPrompt(unread, { ...this.#options, images: [] });
    }
    return ending;
  }

  async #runPrompt(text: string, options: TurnOptions): Promise<TurnEnding> {
    this.link.notes.leave(options);
    this.#takesSteering = true;
    // An extension may have set the model to work between turns. The prompt then waits in line.
    const prompt = { message: asText(text), streamingBehavior: "followUp" };
    const response = await this.link.connection.command("prompt", prompt);
    const failure = "data" in response ? await this.#untilAtRest() : this.failed(response);
    this.#takesSteering = false;
    if (failure) return failure;
    if (!this.#hasRun) return { kind: "blocked", reason: swallowedReason(this.#notices) };
    return this.#outcome.ending(this.link.provider);
  }

  /** An extension can start a run in place of the prompt's, or another as soon as that settles. */
  async #untilAtRest(): Promise<TurnEnding | undefined> {
    for (;;) {
      const settled = new Promise<void>((resolve) => {
        this.#onSettled = resolve;
      });
      const state = await this.link.connection.command("get_state");
      if (!("data" in state)) return this.failed(state);
      if (state.data.isStreaming || this.#isRunning) await settled;
      else return undefined;
    }
  }
}

/** pi looks for a command, a skill or a prompt template only when a slash comes first. */
function asText(text: string): string {
  return text.replace(/^\//, " /");
}
