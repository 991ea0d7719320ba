import {
  addUsage,
  NO_USAGE,
  type Session,
  type SessionOptions,
  type SessionRef,
  type TurnEvent,
} from "@awf/harness";
import { endGracefully } from "@awf/harness/internal";
import { type Activity, INTERRUPTED, respond } from "./activity.ts";
import { Compaction } from "./compaction.ts";
import { connect } from "./connection.ts";
import { CANCELLED, dialogOf, dialogText, isOurDialog } from "./dialogs.ts";
import { isCompaction, usageOf } from "./events.ts";
import { UNANSWERED } from "./extension.ts";
import { openingError } from "./failures.ts";
import { noticeOf } from "./notices.ts";
import { prepareArguments, started } from "./start-up.ts";
import { Turn } from "./turn.ts";
import { turnNotes } from "./turn-notes.ts";

const EXIT_GRACE_MS = 1000;

/**
 * Opens one `pi --mode rpc` process, which stays running between turns. With `original`, forks that
 * session.
 */
export async function openSession(
  executable: string,
  options: SessionOptions,
  original: SessionRef | undefined,
): Promise<Session> {
  const { signal } = options;
  const refuse = (cause: unknown): never => {
    throw openingError(cause, signal);
  };
  const notes = turnNotes(options.scratch);
  const args = await prepareArguments(options, original, notes).catch(refuse);
  if (signal.aborted) refuse(signal.reason);

  let unreported = NO_USAGE;
  let compacted = false;
  let running: Activity | undefined;
  let released: Promise<void> | undefined;

  const child = options.spawn(executable, ["--mode", "rpc", ...args]);
  const kill = () => void child.end();
  const connection = connect(child, (event) => {
    unreported = addUsage(unreported, usageOf(event));
    compacted ||= isCompaction(event) && !(running instanceof Compaction);
    const notice = noticeOf(event);
    if (notice) options.warn?.(`pi: ${notice}`);
    const dialog = dialogOf(event, options);
    if (!dialog) running?.handle(event);
    else if (!dialog.event) respond(connection, dialog.id, dialog.response({ kind: "allow" }));
    else if (!running?.raise(dialog, dialog.event)) {
      respond(connection, dialog.id, CANCELLED);
      if (!isOurDialog(event)) options.warn?.(`pi: ${UNANSWERED}${dialogText(event)}`);
    }
  });
  void connection.closed.then((failure) => running?.end({ kind: "failed", ...failure }));

  signal.addEventListener("abort", kill);
  const { ref, provider } = await started(connection, options)
    .finally(() => {
      signal.removeEventListener("abort", kill);
      signal.throwIfAborted();
    })
    .catch((cause: unknown) => child.end().then(() => refuse(cause)));
  const link = { connection, provider, notes, kill };

  async function* stream(activity: Activity, signal: AbortSignal): AsyncGenerator<TurnEvent> {
    const interrupt = () => activity.interrupt();
    let ending = INTERRUPTED;
    if (!signal.aborted) {
      running = activity;
      signal.addEventListener("abort", interrupt);
      try {
        ending = yield* activity.run();
      } finally {
        signal.removeEventListener("abort", interrupt);
        // A reader that leaves early must not leave the model working.
        interrupt();
      }
    }
    const report = { usage: unreported, ...(compacted && { compacted }) };
    [unreported, compacted] = [NO_USAGE, false];
    yield { kind: "ending", ending, ...report };
  }

  async function shutDown(): Promise<void> {
    running?.interrupt();
    // At the end of its input pi lets its extensions finish, and exits.
    await endGracefully(child, EXIT_GRACE_MS);
  }

  return {
    ref,
    turn: (prompt, signal, more = {}) => stream(new Turn(link, prompt, more), signal),
    compact: (instructions, signal) => stream(new Compaction(link, instructions), signal),
    answer: async (id, answer) => running?.answer(id, answer) ?? false,
    steer: async (text) => (await running?.steer(text)) ?? false,
    release: () => (released ??= shutDown()),
  };
}
