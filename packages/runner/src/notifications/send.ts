import { messageOf } from "@awf/core";
import type { NotifyItem } from "@awf/workflow";
import { showOnDesktop } from "./desktop.ts";
import { post, Rejection } from "./post.ts";
import { runProgram } from "./run-program.ts";
import type { Destination } from "./target.ts";

export const SEND_MS = 15_000;
const FIRST_BACKOFF_MS = 1000;
export const LONGEST_BACKOFF_MS: number = 5 * 60_000;

export interface SendFailure {
  /** Safe to print. */
  readonly why: string;
  /** The wait that the target asked for, in its `Retry-After` header. */
  readonly retryAfterMs: number;
}

/** One try, which ends after `SEND_MS` or when `stop` aborts. Never rejects. */
export async function send(
  destination: Destination,
  item: NotifyItem,
  stop?: AbortSignal,
): Promise<SendFailure | undefined> {
  const limit = new AbortController();
  const abort = () => limit.abort(new Error(`it did not answer in ${SEND_MS / 1000}s`));
  const aborted = new Promise((_resolve, reject) => {
    limit.signal.addEventListener("abort", () => reject(limit.signal.reason));
  });
  const timer = setTimeout(abort, SEND_MS);
  stop?.addEventListener("abort", abort);
  try {
    stop?.throwIfAborted();
    await Promise.race([aborted, sendTo(destination, item, limit.signal)]);
    return undefined;
  } catch (error) {
    const retryAfterMs = error instanceof Rejection ? error.retryAfterMs : 0;
    return { why: withoutSecrets(messageOf(error)), retryAfterMs };
  } finally {
    clearTimeout(timer);
    stop?.removeEventListener("abort", abort);
  }
}

/** How long to wait after `failure`, which followed `earlier` others in a row. */
export function backoffMs({ retryAfterMs }: SendFailure, earlier: number): number {
  return Math.min(Math.max(FIRST_BACKOFF_MS * 2 ** earlier, retryAfterMs), LONGEST_BACKOFF_MS);
}

export function unsetProblem(field: string): string {
  return `its ${field} comes from a variable that is not set here. Set it, or put it in the project's .env`;
}

async function sendTo(
  destination: Destination,
  item: NotifyItem,
  signal: AbortSignal,
): Promise<unknown> {
  switch (destination.kind) {
    case "url":
      return post(destination, item, signal);
    case "command": {
      const { words, cwd } = destination;
      return runProgram(words, { cwd, input: `${JSON.stringify(item)}\n`, signal });
    }
    case "desktop":
      return showOnDesktop(item, signal);
    case "function":
      return destination.send(item, { signal });
    case "unset":
      throw new Error(unsetProblem(destination.field));
  }
}

/** A command or a function may quote the URL that it failed to reach. Only the host is kept. */
function withoutSecrets(message: string): string {
  return message.replace(/\bhttps?:\/\/(?:[^\s/]*@)?([^\s/?#]*)\S*/gi, "$1/…");
}
