import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import {
  type Answer,
  type JsonObject,
  NO_USAGE,
  type Session,
  type SessionOptions,
  type SessionRef,
  type TurnEnding,
  type TurnEvent,
  type TurnOptions,
} from "@awf/harness";
import { messageOf } from "@awf/harness/internal";
import { Archive } from "./archive.ts";
import { Background } from "./background.ts";
import { type Connection, connect } from "./connection.ts";
import { writeMemo } from "./memo.ts";
import { OpenRequests } from "./open-requests.ts";
import { crashFailure, REFUSED_LOGIN } from "./protocol/failures.ts";
import {
  asideMessage,
  commandMessage,
  controlRequest,
  imageBlock,
  noteMessage,
  promptMessage,
} from "./protocol/input.ts";
import { followTasks } from "./protocol/tasks.ts";
import { TurnReader } from "./protocol/turn-reader.ts";
import type { Totals } from "./protocol/usage.ts";
import { startOrResume } from "./start-or-resume.ts";

/** How long an interrupted claude gets to report its usage, before it is closed. */
const INTERRUPT_GRACE_MS = 2000;
/** How often a turn that waits for background work checks whether to keep waiting. */
const RECHECK_MS = 200;

export function openSession(path: string, options: SessionOptions): Promise<Session> {
  return startOrResume(options, "headless", async (target, { totals, lastEntry }) => {
    const connection = await connect(path, target, options);
    return new ClaudeSession(connection, { id: target.id, totals, lastEntry }, options);
  });
}

interface SessionState {
  readonly id: string;
  totals: Totals | undefined;
  lastEntry?: string;
}

export class ClaudeSession implements Session {
  readonly #connection: Connection;
  readonly #state: SessionState;
  readonly #options: SessionOptions;
  readonly #archive: Archive;
  readonly #background: Background;
  readonly #requests: OpenRequests;
  /** The turn under way, for as long as the model can be told something in it. */
  #listening: TurnReader | undefined;
  #released: Promise<void> | undefined;

  constructor(connection: Connection, state: SessionState, options: SessionOptions) {
    this.#connection = connection;
    this.#state = state;
    this.#options = options;
    this.#archive = new Archive(options);
    this.#background = new Background(options);
    this.#requests = new OpenRequests(connection.send, options.permissions, this.#background);
  }

  get ref(): SessionRef {
    const { cwd, archive } = this.#options;
    return { id: this.#state.id, cwd, memo: writeMemo({ ...this.#state, archive }) };
  }

  async *turn(
    prompt: string,
    signal: AbortSignal,
    options: TurnOptions = {},
  ): AsyncIterable<TurnEvent> {
    const images: JsonObject[] = [];
    try {
      for (const image of options.images ?? [])
        images.push(imageBlock(image, await readFile(image.path)));
    } catch (error) {
      const reason = `Could not give claude an image: ${messageOf(error)}`;
      yield {
        kind: "ending",
        ending: { kind: "failed", reason, retryable: false },
        usage: NO_USAGE,
      };
      return;
    }
    yield* this.#exchange((id) => promptMessage(id, prompt, images), signal, options);
  }

  compact(instructions: string | undefined, signal: AbortSignal): AsyncIterable<TurnEvent> {
    const command = `/compact ${instructions ?? ""}`.trim();
    return this.#exchange((id) => commandMessage(id, command), signal);
  }

  /** Adds to the conversation, and asks the model nothing. */
  note(text: string, signal: AbortSignal): AsyncIterable<TurnEvent> {
    return this.#exchange((id) => noteMessage(id, text), signal);
  }

  async *#exchange(
    opening: (id: string) => JsonObject,
    signal: AbortSignal,
    turn?: TurnOptions,
  ): AsyncIterable<TurnEvent> {
    if (signal.aborted) {
      yield { kind: "ending", ending: { kind: "interrupted" }, usage: NO_USAGE };
      return;
    }
    const connection = this.#connection;
    const promptId = randomUUID();
    const reader = new TurnReader(promptId, this.#state.totals);
    let deadline: NodeJS.Timeout | undefined;
    const interrupt = () => {
      if (deadline) return;
      this.#listening = undefined;
      connection.send(controlRequest("interrupt"));
      deadline = setTimeout(() => void connection.close(), INTERRUPT_GRACE_MS);
    };

    this.#listening = reader;
    this.#requests.afterCompaction = turn?.afterCompaction;
    this.#background.beginTurn(turn ?? {});
    signal.addEventListener("abort", interrupt);
    try {
      connection.send(opening(promptId));
      while (!reader.ending || this.#staysOpen(reader)) {
        if (reader.ending && !(await connection.hasMessage(RECHECK_MS))) continue;
        const message = await connection.receive();
        if (!message) {
          // If the turn was waiting for background work, that has died with the process.
          reader.ending = undefined;
          break;
        }
        followTasks(message, this.#background);
        const events = [...reader.read(message), ...this.#requests.read(message)];
        this.#state.totals = reader.totals;
        if (reader.loginRefused) interrupt();
        yield* events;
      }
    } finally {
      this.#listening = undefined;
      this.#requests.declineAll();
      signal.removeEventListener("abort", interrupt);
      clearTimeout(deadline);
    }
    const ending = await this.#endingOf(reader, signal);
    // claude may discard the replies of a turn that was cut short.
    if (ending.kind === "completed")
      this.#state.lastEntry = reader.lastEntry ?? this.#state.lastEntry;
    if (!this.#released) this.#archive.keepSoon(this.ref);
    const compacted = turn !== undefined && reader.compacted;
    yield { kind: "ending", ending, usage: reader.usage, ...(compacted && { compacted }) };
  }

  #staysOpen(reader: TurnReader): boolean {
    const atRest = this.#listening === reader && reader.ending?.kind === "completed";
    return atRest && (this.#background.keepsTurnOpen() || this.#requests.anyOpen);
  }

  async answer(id: string, answer: Answer): Promise<boolean> {
    if (!this.#listening) return false;
    // A refusal to an MCP server cannot carry a message, so add it to the turn.
    if (answer.kind === "decline" && this.#requests.isElicitation(id))
      this.#addToTurn((messageId) => asideMessage(messageId, answer.message));
    return this.#requests.answer(id, answer);
  }

  async steer(text: string): Promise<boolean> {
    return this.#addToTurn((id) => promptMessage(id, text));
  }

  #addToTurn(message: (id: string) => JsonObject): boolean {
    if (!this.#listening) return false;
    const id = randomUUID();
    this.#listening.awaitAlso(id);
    this.#connection.send(message(id));
    return true;
  }

  release(): Promise<void> {
    this.#listening = undefined;
    this.#released ??= this.#connection.close().then(() => this.#archive.keep(this.ref));
    return this.#released;
  }

  async #endingOf(reader: TurnReader, signal: AbortSignal): Promise<TurnEnding> {
    if (signal.aborted) return { kind: "interrupted" };
    if (reader.loginRefused && reader.ending?.kind !== "completed") {
      return { kind: "failed", ...REFUSED_LOGIN };
    }
    return reader.ending ?? { kind: "failed", ...crashFailure(await this.#connection.exited) };
  }
}
