import {
  asString,
  type HarnessProcess,
  type JsonObject,
  NO_USAGE,
  parseJsonLine,
  type Session,
  type SessionOptions,
  type SessionRef,
  type TurnEnding,
  type TurnEvent,
} from "@awf/harness";
import { endGracefully } from "@awf/harness/internal";
import { chatFlags, findChat, isOnDisk } from "./chats.ts";
import { eventReader, usageOf } from "./events.ts";
import { exitFailure, failureInReply, lostChat, reportedFailure } from "./failures.ts";

/** How long cursor gets after its result to save the chat and exit, before it is sent signals. */
const EXIT_GRACE_MS = 2000;

export async function openSession(path: string, options: SessionOptions): Promise<Session> {
  const { id, onDisk } = await findChat(path, options);
  return new CursorSession(path, options, id, onDisk);
}

class CursorSession implements Session {
  readonly #path: string;
  readonly #options: SessionOptions;
  readonly #id: string;
  #onDisk: boolean;
  /** Ends the latest turn's process. */
  #close: () => Promise<void> = async () => {};

  constructor(path: string, options: SessionOptions, id: string, onDisk: boolean) {
    this.#path = path;
    this.#options = options;
    this.#id = id;
    this.#onDisk = onDisk;
  }

  get ref(): SessionRef {
    return { id: this.#id, cwd: this.#options.cwd, memo: { onDisk: this.#onDisk } };
  }

  async *turn(prompt: string, signal: AbortSignal): AsyncIterable<TurnEvent> {
    await this.#close();
    if (signal.aborted) {
      yield { kind: "ending", ending: { kind: "interrupted" }, usage: NO_USAGE };
      return;
    }
    const child = this.#options.spawn(this.#path, [
      "--print",
      "--output-format=stream-json",
      ...chatFlags(this.#id, this.#options),
    ]);
    const interrupt = () => void child.end();
    this.#close = () => child.end();
    signal.addEventListener("abort", interrupt);
    // cursor has no documented way to escape one of its slash commands.
    child.write(prompt.replace(/^(?=\s*\/)/, "Message: "));
    child.closeInput();

    const read = eventReader();
    let result: JsonObject | undefined;
    try {
      for await (const line of child.lines) {
        const message = parseJsonLine(line);
        if (!message) continue;
        yield* read(message);
        if (message.type !== "result") continue;
        result = message;
        break;
      }
    } finally {
      signal.removeEventListener("abort", interrupt);
      const closed = result ? endGracefully(child, EXIT_GRACE_MS) : child.end();
      this.#close = () => closed;
    }
    this.#onDisk ||= await isOnDisk(this.#id, this.#options.env);
    const ending = await this.#endingOf(child, result, signal);
    yield { kind: "ending", ending, usage: result ? usageOf(result) : NO_USAGE };
  }

  release(): Promise<void> {
    return this.#close();
  }

  async #endingOf(
    child: HarnessProcess,
    result: JsonObject | undefined,
    signal: AbortSignal,
  ): Promise<TurnEnding> {
    if (signal.aborted) return { kind: "interrupted" };
    if (!result) return { kind: "failed", ...exitFailure(this.#path, await child.exited) };
    if (result.is_error || result.subtype !== "success") {
      const said = asString(result.error) ?? asString(result.result) ?? "";
      return { kind: "failed", ...reportedFailure(this.#path, said) };
    }
    const failure = failureInReply(this.#path, asString(result.result) ?? "");
    if (failure) return { kind: "failed", ...failure };
    const chat = asString(result.session_id) ?? this.#id;
    if (chat === this.#id) return { kind: "completed" };
    return { kind: "failed", ...lostChat(this.#id, `it began the chat ${chat} instead`) };
  }
}
