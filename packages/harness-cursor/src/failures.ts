import { basename } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Exit, Failure } from "@awf/harness";

// Cursor documents no error codes, only that a failure puts a message on standard error.
const REFUSED_LOGIN =
  /\b401\b|unauthenticated|unauthorized|authentication (required|failed)|not (logged in|authenticated)|invalid api key|api key is invalid/i;
const LIMIT =
  /\b429\b|(rate|usage|spend|requests)\W+limit|monthly\s+cycle|out of usage|too many requests|resource_exhausted/i;
const RESET_DAY = /cycle\s+ends\s+on\s+(\d\d?)\/(\d\d?)\/(\d{4})/;
const ERROR_AS_LAST_LINE = /(?:^|\n)(Error: (?:RetriableError|T): .*)\s*$/;
const TRANSIENT =
  /\b(408|5\d\d)\b|\bRetriableError\b|Error: T: |overloaded|\[unavailable\]|connection (lost|failed|stalled)|ECONN|ETIMEDOUT|EAI_AGAIN/i;
const NO_SUCH_CHAT = /(chat|conversation|session)\b.{0,60}not found|no (such )?chat/i;

export function loginCommand(path: string): string {
  return `${basename(path)} login`;
}

/** The failure for an error message from the CLI at `path`. */
export function reportedFailure(path: string, message: string): Failure {
  const reason = `cursor failed: ${stripVTControlCharacters(message).trim() || "it gave no reason."}`;
  if (REFUSED_LOGIN.test(reason)) return { reason, retryable: false, login: loginCommand(path) };
  if (NO_SUCH_CHAT.test(reason)) return { reason, retryable: false, sessionLost: true };
  if (LIMIT.test(reason)) return { reason, retryable: true, limited: true, ...resetOf(reason) };
  return { reason, retryable: TRANSIENT.test(reason) };
}

/**
 * Users report that a broken stream can put its error at the end of a reply, in a "successful"
 * turn.
 */
export function failureInReply(path: string, reply: string): Failure | undefined {
  const error = ERROR_AS_LAST_LINE.exec(reply)?.[1];
  return error === undefined ? undefined : reportedFailure(path, error);
}

/**
 * The monthly limit's message names a day but no hour. Once that day has begun, ordinary retries
 * take over.
 */
function resetOf(reason: string): Pick<Failure, "retryAt"> {
  const [, month, day, year] = RESET_DAY.exec(reason) ?? [];
  const retryAt = Date.UTC(Number(year), Number(month) - 1, Number(day));
  return Number(month) <= 12 && retryAt > Date.now() ? { retryAt } : {};
}

/**
 * For a process that exited with its work unfinished. With no error message, it counts as a crash.
 */
export function exitFailure(path: string, { code, signal, stderr }: Exit): Failure {
  const said = stderr.trim();
  if (said && code !== 0 && signal === null) return reportedFailure(path, said);
  const status = signal ?? `exit code ${code}`;
  return { reason: `cursor stopped early (${status})${said ? `: ${said}` : "."}`, retryable: true };
}

export function lostChat(id: string, why: string): Failure {
  const reason = `cursor cannot resume the chat ${id}: ${why}.`;
  return { reason, retryable: false, sessionLost: true };
}
