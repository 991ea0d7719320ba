import {
  addUsage,
  type Json,
  NO_USAGE,
  type Session,
  type SessionOptions,
  type SessionRef,
  type TurnEnding,
  type TurnEvent,
  type TurnOptions,
} from "@awf/harness";
import { endGracefully, usageBetween } from "@awf/harness/internal";
import { noteBackground } from "./background-calls.ts";
import { BackgroundWork } from "./background-work.ts";
import { compactionHook } from "./compaction-hook.ts";
import { connect } from "./connection.ts";
import { isItem } from "./events.ts";
import { abandoned } from "./failures.ts";
import { startupOf } from "./mcp.ts";
import { OpenRequests } from "./open-requests.ts";
import { openThread } from "./thread.ts";
import { checkWritable } from "./thread-settings.ts";
import { configFlags } from "./toml.ts";
import { noteOf, startTurn, type Task, type Turn } from "./turn.ts";
import { readTokens, totalsOf } from "./usage.ts";
import { hookMessagesOf } from "./user-hooks.ts";

const EXIT_GRACE_MS = 1000;
const INTERRUPTED: TurnEnding = { kind: "interrupted" };

/**
 * Opens one `codex app-server` process with one thread, which stays running between turns. With
 * `original`, the thread is a fork of that session.
 */
export async function openSession(
  executable: string,
  options: SessionOptions,
  original?: SessionRef,
): Promise<Session> {
  await checkWritable(options.permissions);
  if (options.signal.aborted) throw abandoned();
  let threadId = options.resume?.id;
  /** The thread's totals at the end of the last turn, stored as the memo. A fork inherits them. */
  let counted = readTokens((original ?? options.resume)?.memo);
  let totals = counted;
  let unreported = NO_USAGE;
  let compacted = false;
  /** The text to give the compaction hook once the next prompt is in the thread. */
  let saidLater: string | undefined;
  let lastTask: Task["kind"] | undefined;
  let running: Turn | undefined;
  let released: Promise<void> | undefined;

  const steer = async (text: string) => (await running?.steer(text)) ?? false;
  const note = async (thread: Json | undefined, text: string): Promise<boolean> =>
    "result" in
    (await connection.request("thread/inject_items", { threadId: thread, ...noteOf(text) }));
  const requests = new OpenRequests(
    { raise: (event) => running?.raise(event) ?? false, steer, note },
    options.permissions,
  );

  const background = new BackgroundWork(options);
  const hook = compactionHook(options.scratch);

  const child = options.spawn(executable, ["app-server", ...configFlags(hook.settings)]);
  const connection = connect(child, {
    onRequest: (request) => requests.take(request),
    onClose: (failure) => running?.end({ kind: "failed", ...failure }),
    onNotification(call) {
      requests.handle(call, call.params.threadId === threadId);
      noteBackground(background, call, threadId);
      for (const warning of [startupOf(call, options.mcp)?.warning, ...hookMessagesOf(call)]) {
        if (warning) options.warn?.(warning);
      }
      // codex's sub-agents are threads too, with endings of their own.
      if (call.params.threadId !== threadId) return;
      const reported = totalsOf(call) ?? totals;
      unreported = addUsage(unreported, usageBetween(totals, reported));
      totals = reported;
      compacted ||= lastTask === "prompt" && isItem(call, "completed", "contextCompaction");
      if (saidLater && isItem(call, "started", "userMessage")) {
        hook.say(saidLater);
        saidLater = undefined;
      }
      running?.handle(call);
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
    const report = { usage: unreported, ...(compacted && { compacted }) };
    [unreported, compacted, counted] = [NO_USAGE, false, totals];
    return { kind: "ending", ending, ...report };
  }

  async function* runTurn(
    task: Task,
    signal: AbortSignal,
    { afterCompaction, isSettled = () => true }: TurnOptions = {},
  ): AsyncGenerator<TurnEvent> {
    if (signal.aborted) return yield close(INTERRUPTED);
    // After awf's own compaction, the hook runs with the next prompt, which already has the
    // instructions.
    saidLater = lastTask === "compact" ? afterCompaction : undefined;
    hook.say(saidLater ? undefined : afterCompaction);
    lastTask = task.kind;
    const turn = startTurn({
      connection,
      threadId: id,
      task,
      background,
      awaitsBackground: () => !isSettled() || requests.blocksCodex,
      onSignOfLife: () => options.onSignOfLife?.(),
      onUnresponsive: kill,
    });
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
    await endGracefully(child, EXIT_GRACE_MS);
  }

  return {
    get ref() {
      return { id, cwd: options.cwd, memo: { ...counted } };
    },
    turn: (text, signal, given) =>
      runTurn({ kind: "prompt", text, images: given?.images }, signal, given),
    compact: (instructions, signal) => runTurn({ kind: "compact", instructions }, signal),
    answer: async (id, answer) => running?.listening() === true && requests.answer(id, answer),
    steer,
    release: () => (released ??= shutDown()),
  };
}
