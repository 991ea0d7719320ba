import { Readable } from "node:stream";
import { asObject, asString, type JsonObject, type TurnEnding, type TurnEvent } from "@awf/harness";
import type { Call, Connection } from "./connection.ts";
import { endingOf, hopelessRetryOf, progressOf } from "./events.ts";
import { UnreadWords } from "./unread-words.ts";

const INTERRUPT_GRACE_MS = 3000;

export interface Turn {
  /** Ends when the turn does. */
  readonly progress: AsyncIterable<TurnEvent>;
  readonly ending: Promise<TurnEnding>;
  /** Takes a notification of the turn's thread. */
  hear(call: Call): void;
  /** Whether the model can still be told something. */
  listening(): boolean;
  /** Adds to `progress`. False when it is too late. */
  raise(event: TurnEvent): boolean;
  /** After true, the turn does not complete until the model has read `text`. */
  steer(text: string): Promise<boolean>;
  /** Has codex give the turn up, which then ends as `why`. */
  stop(why: TurnEnding): void;
  /** Ends the turn without codex. The first ending stands. */
  end(ending: TurnEnding): void;
}

export type Task =
  | { readonly kind: "prompt"; readonly text: string }
  | { readonly kind: "compact"; readonly instructions: string | undefined };

export interface TurnOptions {
  readonly connection: Connection;
  readonly threadId: string;
  readonly task: Task;
  /** Called when codex was asked to stop and has not. */
  readonly onUnresponsive: () => void;
}

export function startTurn({ connection, threadId, task, onUnresponsive }: TurnOptions): Turn {
  const progress = new Readable({ objectMode: true, read() {} });
  let settle: ((ending: TurnEnding) => void) | undefined;
  const ending = new Promise<TurnEnding>((resolve) => {
    settle = resolve;
  });
  let stopping: { readonly why: TurnEnding; readonly timer: NodeJS.Timeout } | undefined;
  // Known once codex announces the turn. It refuses to interrupt or steer one before.
  let turnId: string | undefined;
  const unread = new UnreadWords();

  const listening = () => settle !== undefined && !stopping && task.kind === "prompt";
  const input = (text: string) => [{ type: "text", text }];
  const interrupt = () => void connection.request("turn/interrupt", { threadId, turnId });

  const send = (word: string) =>
    connection.request("turn/steer", { threadId, expectedTurnId: turnId, input: input(word) });

  function begin(text: string): void {
    turnId = undefined;
    void demand("turn/start", { input: input(text) });
  }

  /** codex's request takes no instructions, so they go at the end of what is to be summarised. */
  async function compact(instructions: string | undefined): Promise<void> {
    if (instructions) {
      const text = `When you summarise this conversation: ${instructions}`;
      const note = { type: "message", role: "developer", content: [{ type: "input_text", text }] };
      await demand("thread/inject_items", { items: [note] });
    }
    if (stopping) end(stopping.why);
    if (settle) await demand("thread/compact/start", {});
  }

  /** A request without which the turn fails. */
  async function demand(method: string, params: JsonObject): Promise<void> {
    const response = await connection.request(method, { threadId, ...params });
    if ("failure" in response) end({ kind: "failed", ...response.failure });
  }

  function raise(event: TurnEvent): boolean {
    if (listening()) progress.push(event);
    return listening();
  }

  async function steer(word: string): Promise<boolean> {
    if (!listening()) return false;
    unread.add(word);
    if (turnId !== undefined) await send(word);
    return true;
  }

  function end(reported: TurnEnding): void {
    if (!settle) return;
    clearTimeout(stopping?.timer);
    // Work that was finished before the stop arrived has been paid for, and counts.
    settle(reported.kind === "completed" ? reported : (stopping?.why ?? reported));
    settle = undefined;
    progress.push(null);
  }

  function stop(why: TurnEnding): void {
    if (!settle || stopping) return;
    const giveUp = () => {
      end(why);
      onUnresponsive();
    };
    stopping = { why, timer: setTimeout(giveUp, INTERRUPT_GRACE_MS) };
    if (turnId !== undefined) interrupt();
  }

  function hear(call: Call): void {
    if (!settle) return;
    if (call.method === "turn/started") {
      turnId = asString(asObject(call.params.turn)?.id);
      if (stopping) interrupt();
      else for (const word of unread.words) void send(word);
    }
    unread.hear(call);
    const event = progressOf(call);
    if (event) progress.push(event);
    const failure = hopelessRetryOf(call, Date.now());
    if (failure) stop({ kind: "failed", ...failure });
    const reported = endingOf(call, Date.now());
    // Words that just missed codex's turn get another, which to the reader is the same one.
    const missed = reported?.kind === "completed" && !stopping && unread.words.length > 0;
    if (missed) begin(unread.takeAll().join("\n\n"));
    else if (reported) end(reported);
  }

  if (task.kind === "prompt") begin(task.text);
  else void compact(task.instructions);
  return { progress, ending, hear, listening, raise, steer, stop, end };
}
