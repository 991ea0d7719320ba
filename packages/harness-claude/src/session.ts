import { randomUUID } from "node:crypto";
import {
  type Answer,
  isHarnessError,
  type JsonObject,
  NO_USAGE,
  type Session,
  type SessionOptions,
  type SessionRef,
  type TurnEnding,
  type TurnEvent,
} from "@awf/harness";
import { type Connection, connect, type Target } from "./connection.ts";
import { readMemo, writeMemo } from "./memo.ts";
import { OpenRequests } from "./open-requests.ts";
import { crashFailure, REFUSED_LOGIN } from "./protocol/failures.ts";
import { commandMessage, controlRequest, noteMessage, promptMessage } from "./protocol/input.ts";
import { TurnReader } from "./protocol/turn-reader.ts";
import type { Totals } from "./protocol/usage.ts";

/** How long an interrupted claude gets to report its usage, before it is closed. */
const INTERRUPT_GRACE_MS = 2000;

export function openSession(path: string, options: SessionOptions): Promise<Session> {
  return startOrResume(options, async (target, totals) => {
    const connection = await connect(path, target, options);
    return new ClaudeSession(connection, { id: target.id, totals }, options);
  });
}

export function startOrResume<T>(
  { resume }: SessionOptions,
  open: (target: Target, totals: Totals | undefined) => Promise<T>,
): Promise<T> {
  const id = resume?.id ?? randomUUID();
  const totals = resume && readMemo(resume.memo);
  return open({ kind: resume ? "resume" : "new", id }, totals).catch((error: unknown) => {
    // A ref is recorded before the first prompt, but claude saves a session only with that
    // prompt. If such a session is missing, there was nothing to lose.
    const missing = isHarnessError(error) && error.failure.sessionLost;
    if (missing && totals === undefined) return open({ kind: "new", id }, totals);
    throw error;
  });
}

interface SessionState {
  id: string;
  totals: Totals | undefined;
}

export class ClaudeSession implements Session {
  readonly #connection: Connection;
  readonly #state: SessionState;
  readonly #cwd: string;
  readonly #requests: OpenRequests;
  /** The turn under way, for as long as the model can be told something in it. */
  #listening: TurnReader | undefined;

  constructor(connection: Connection, state: SessionState, options: SessionOptions) {
    this.#connection = connection;
    this.#state = state;
    this.#cwd = options.cwd;
    this.#requests = new OpenRequests(connection.send, options.permissions);
  }

  get ref(): SessionRef {
    const { id, totals } = this.#state;
    return { id, cwd: this.#cwd, memo: writeMemo(totals) };
  }

  turn(prompt: string, signal: AbortSignal): AsyncIterable<TurnEvent> {
    return this.#exchange((id) => promptMessage(id, prompt), signal);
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
    signal.addEventListener("abort", interrupt);
    try {
      connection.send(opening(promptId));
      while (!reader.ending) {
        const message = await connection.receive();
        if (!message) break;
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
    yield { kind: "ending", ending: await this.#endingOf(reader, signal), usage: reader.usage };
  }

  async answer(id: string, answer: Answer): Promise<boolean> {
    return this.#listening !== undefined && this.#requests.answer(id, answer);
  }

  async steer(text: string): Promise<boolean> {
    if (!this.#listening) return false;
    const id = randomUUID();
    this.#listening.awaitAlso(id);
    this.#connection.send(promptMessage(id, text));
    return true;
  }

  release(): Promise<void> {
    this.#listening = undefined;
    return this.#connection.close();
  }

  async #endingOf(reader: TurnReader, signal: AbortSignal): Promise<TurnEnding> {
    if (signal.aborted) return { kind: "interrupted" };
    if (reader.loginRefused && reader.ending?.kind !== "completed") {
      return { kind: "failed", ...REFUSED_LOGIN };
    }
    return reader.ending ?? { kind: "failed", ...crashFailure(await this.#connection.exited) };
  }
}
