import { setTimeout } from "node:timers/promises";
import {
  addUsage,
  HarnessError,
  NO_USAGE,
  type Session,
  type SessionOptions,
  type SessionRef,
  type TurnEnding,
  type TurnEvent,
} from "@awf/harness";
import { connect } from "./connection.ts";
import { OpenRequests } from "./open-requests.ts";
import { openThread } from "./thread.ts";
import { checkWritable } from "./thread-settings.ts";
import { startTurn, type Task, type Turn } from "./turn.ts";
import { growth, readTokens, totalsOf } from "./usage.ts";

const EXIT_GRACE_MS = 1000;
const INTERRUPTED: TurnEnding = { kind: "interrupted" };

/** One `codex app-server` process that holds one thread, warm between turns: a copy of `original`, if given. */
export async function openSession(
  executable: string,
  options: SessionOptions,
  original?: SessionRef,
): Promise<Session> {
  await checkWritable(options.permissions);
  if (options.signal.aborted) throw abandoned();
  let threadId = options.resume?.id;
  /** The thread's totals at the end of the last turn: the memo. A fork inherits them. */
  let counted = readTokens((original ?? options.resume)?.memo);
  let totals = counted;
  let unreported = NO_USAGE;
  let running: Turn | undefined;
  let released: Promise<void> | undefined;

  const steer = async (text: string) => (await running?.steer(text)) ?? false;
  const requests = new OpenRequests(
    { raise: (event) => running?.raise(event) ?? false, steer },
    options.permissions,
  );

  const child = options.spawn(executable, ["app-server"]);
  const connection = connect(child, {
    onRequest: (request) => requests.take(request),
    onClose: (failure) => running?.end({ kind: "failed", ...failure }),
    onNotification(call) {
      requests.hear(call, call.params.threadId === threadId);
      // codex's sub-agents are threads too, with endings of their own.
      if (call.params.threadId !== threadId) return;
      const reported = totalsOf(call) ?? totals;
      unreported = addUsage(unreported, growth(totals, reported));
      totals = reported;
      running?.hear(call);
    },
  });

  const kill = () => void child.end();
  options.signal.addEventListener("abort", kill);
  try {
    threadId = await openThread(connection, options, original?.id);
    options.signal.throwIfAborted();
  } catch (error) {
    await child.end();
    throw options.signal.aborted ? abandoned() : error;
  } finally {
    options.signal.removeEventListener("abort", kill);
  }
  const id = threadId;

  function close(ending: TurnEnding): TurnEvent {
    const usage = unreported;
    unreported = NO_USAGE;
    counted = totals;
    return { kind: "ending", ending, usage };
  }

  async function* runTurn(task: Task, signal: AbortSignal): AsyncGenerator<TurnEvent> {
    if (signal.aborted) return yield close(INTERRUPTED);
    const turn = startTurn({ connection, threadId: id, task, onUnresponsive: kill });
    const interrupt = () => turn.stop(INTERRUPTED);
    running = turn;
    void turn.ending.then(() => requests.refuseAll());
    signal.addEventListener("abort", interrupt);
    try {
      yield* turn.progress;
      yield close(await turn.ending);
    } finally {
      signal.removeEventListener("abort", interrupt);
      // A reader that leaves early must not leave the model working.
      interrupt();
      await turn.ending;
    }
  }

  async function shutDown(): Promise<void> {
    running?.stop(INTERRUPTED);
    // At the end of its input codex saves the thread and exits.
    child.closeInput();
    await Promise.race([child.exited, setTimeout(EXIT_GRACE_MS, undefined, { ref: false })]);
    await child.end();
  }

  return {
    get ref() {
      return { id, cwd: options.cwd, memo: { ...counted } };
    },
    turn: (text, signal) => runTurn({ kind: "prompt", text }, signal),
    compact: (instructions, signal) => runTurn({ kind: "compact", instructions }, signal),
    answer: async (id, answer) => running?.listening() === true && requests.answer(id, answer),
    steer,
    release: () => (released ??= shutDown()),
  };
}

export function abandoned(): HarnessError {
  return new HarnessError({ reason: "Opening the codex session was abandoned.", retryable: false });
}
