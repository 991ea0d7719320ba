import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import {
  asObject,
  asString,
  type Image,
  type JsonObject,
  type TurnEnding,
  type TurnEvent,
} from "@awf/harness";
import { runningCommands } from "./background-calls.ts";
import type { BackgroundWork } from "./background-work.ts";
import type { Call, Connection } from "./connection.ts";
import { endingOf, hopelessRetryOf, isItem, progressOf } from "./events.ts";
import { UnreadSteering } from "./unread-steering.ts";
import { refusalOf } from "./user-hooks.ts";

const INTERRUPT_GRACE_MS = 3000;
const POLL_MS = 250;

export interface Turn {
  /** Ends when the turn does. */
  readonly progress: AsyncIterable<TurnEvent>;
  readonly ending: Promise<TurnEnding>;
  /** Takes a notification of the turn's thread. */
  handle(call: Call): void;
  /** Whether the model can still be told something. */
  listening(): boolean;
  /** Adds to `progress`. False when it is too late. */
  raise(event: TurnEvent): boolean;
  /** If this returns true, the turn does not complete until the model has read `text`. */
  steer(text: string): Promise<boolean>;
  /** Asks codex to interrupt the turn, which then ends as `why`. */
  stop(why: TurnEnding): void;
  /** Ends the turn without waiting for codex. The first ending wins. */
  end(ending: TurnEnding): void;
}

export type Task =
  | { readonly kind: "prompt"; readonly text: string; readonly images?: readonly Image[] }
  | { readonly kind: "compact"; readonly instructions: string | undefined };

export interface TurnParts {
  readonly connection: Connection;
  readonly threadId: string;
  readonly task: Task;
  readonly background: BackgroundWork;
  /** Whether the turn is to stay open, after the model has ended it, for work in the background. */
  readonly awaitsBackground: () => boolean;
  readonly onSignOfLife: () => void;
  /** Called when codex was asked to stop and has not. */
  readonly onUnresponsive: () => void;
}

/** For `thread/inject_items`: words for the model that are not the user's, and start no turn. */
export function noteOf(text: string): JsonObject {
  return {
    items: [{ type: "message", role: "developer", content: [{ type: "input_text", text }] }],
  };
}

export function startTurn(parts: TurnParts): Turn {
  const { connection, threadId, task, onSignOfLife, onUnresponsive } = parts;
  const progress = new Readable({ objectMode: true, read() {} });
  let settle: ((ending: TurnEnding) => void) | undefined;
  const ending = new Promise<TurnEnding>((resolve) => {
    settle = resolve;
  });
  let stopping: { readonly why: TurnEnding; readonly timer: NodeJS.Timeout } | undefined;
  // Known once codex announces the turn. Until then, codex refuses to interrupt or steer it.
  let turnId: string | undefined;
  /** A token for the current wait for background work, between two of codex's turns. */
  let waiting: object | undefined;
  /** `"taken"` once the prompt is in the thread, and `"answered"` once the model has said anything. */
  let prompt: "sent" | "taken" | "answered" = "sent";
  let refusal: TurnEnding | undefined;
  let whileAsleep: NodeJS.Timeout | undefined;
  const unread = new UnreadSteering();

  const listening = () => settle !== undefined && !stopping && task.kind === "prompt";
  const input = (text: string) => [{ type: "text", text }];
  const interrupt = () => void connection.request("turn/interrupt", { threadId, turnId });

  const send = (message: string) =>
    connection.request("turn/steer", { threadId, expectedTurnId: turnId, input: input(message) });

  function begin(text: string, images: readonly Image[] = []): void {
    [turnId, waiting] = [undefined, undefined];
    const attached = images.map(({ path }) => ({ type: "localImage", path }));
    void requestOrFail("turn/start", { input: [...attached, ...input(text)] });
  }

  /** codex's request takes no instructions, so they go at the end of what is to be summarised. */
  async function compact(instructions: string | undefined): Promise<void> {
    if (instructions) {
      const text = `When you summarise this conversation: ${instructions}`;
      await requestOrFail("thread/inject_items", noteOf(text));
    }
    if (stopping) end(stopping.why);
    if (settle) await requestOrFail("thread/compact/start", {});
  }

  /** Sends a request, and fails the turn if the request fails. */
  async function requestOrFail(method: string, params: JsonObject): Promise<void> {
    const response = await connection.request(method, { threadId, ...params });
    if ("failure" in response) end({ kind: "failed", ...response.failure });
  }

  function raise(event: TurnEvent): boolean {
    if (listening()) progress.push(event);
    return listening();
  }

  async function steer(message: string): Promise<boolean> {
    if (!listening()) return false;
    if (waiting) begin(message);
    else {
      unread.add(message);
      if (turnId !== undefined) await send(message);
    }
    return true;
  }

  function end(reported: TurnEnding): void {
    if (!settle) return;
    clearTimeout(stopping?.timer);
    clearInterval(whileAsleep);
    waiting = undefined;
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
    if (waiting) end(why);
    else if (turnId !== undefined) interrupt();
  }

  function handle(call: Call): void {
    if (!settle) return;
    if (call.method === "turn/started") {
      [turnId, waiting] = [asString(asObject(call.params.turn)?.id), undefined];
      if (stopping) interrupt();
      else for (const message of unread.messages) void send(message);
    }
    unread.handle(call);
    followPrompt(call);
    followSleep(call);
    const event = progressOf(call);
    if (event) progress.push(event);
    const failure = hopelessRetryOf(call, Date.now());
    if (failure) stop({ kind: "failed", ...failure });
    const reported = endingOf(call, Date.now());
    if (reported?.kind === "completed") complete(reported);
    else if (reported) end(reported);
  }

  /** When a hook keeps the prompt from the model, codex reports the turn as completed. */
  function followPrompt(call: Call): void {
    if (prompt === "answered") return;
    if (isItem(call, "started", "userMessage")) prompt = "taken";
    else if (progressOf(call)) [prompt, refusal] = ["answered", undefined];
    const reason = refusalOf(call);
    if (reason === undefined) return;
    refusal = { kind: "blocked", reason };
    // Stop the turn, so that a steering message does not reach a model that has not seen its task.
    if (prompt === "sent") stop(refusal);
  }

  /** codex is silent for as long as its model sleeps, which may be hours. */
  function followSleep(call: Call): void {
    if (isItem(call, "completed", "sleep")) clearInterval(whileAsleep);
    if (!isItem(call, "started", "sleep")) return;
    clearInterval(whileAsleep);
    whileAsleep = setInterval(onSignOfLife, POLL_MS);
  }

  /** One of codex's turns has completed. Starts another if awf's turn must go on. */
  function complete(completed: TurnEnding): void {
    if (refusal) end(refusal);
    else if (!listening()) end(completed);
    else if (unread.messages.length > 0) begin(unread.takeAll().join("\n\n"));
    else if (parts.awaitsBackground()) void awaitBackground(completed);
    else end(completed);
  }

  async function awaitBackground(completed: TurnEnding): Promise<void> {
    const wait = {};
    waiting = wait;
    while (waiting === wait) {
      const running = await runningCommands(connection, threadId);
      if (waiting !== wait) return;
      const move = parts.awaitsBackground() ? parts.background.nextMove(running) : "end";
      if (move === "wait") await sleep(POLL_MS);
      else if (move === "end") end(completed);
      else begin(move.prompt);
    }
  }

  if (task.kind === "prompt") begin(task.text, task.images);
  else void compact(task.instructions);
  return { progress, ending, handle, listening, raise, steer, stop, end };
}
