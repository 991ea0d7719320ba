import { basename } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Exit, Failure } from "@awf/harness";

// Cursor documents no error codes, only that a failure puts a message on standard error.
const REFUSED_LOGIN =
  /\b401\b|unauthenticated|unauthorized|authentication (required|failed)|not (logged in|authenticated)|invalid api key|api key is invalid/i;
const LIMIT = /\b429\b|(rate|usage).limit|too many requests|resource_exhausted/i;
const PASSING =
  /\b(408|5\d\d)\b|overloaded|\[unavailable\]|connection (lost|failed|stalled)|ECONN|ETIMEDOUT|EAI_AGAIN/i;
const NO_SUCH_CHAT = /(chat|conversation|session)\b.{0,60}not found|no (such )?chat/i;

export function loginCommand(path: string): string {
  return `${basename(path)} login`;
}

/** For an error that the CLI at `path` put into words. */
export function reportedFailure(path: string, message: string): Failure {
  const reason = `cursor failed: ${stripVTControlCharacters(message).trim() || "it gave no reason."}`;
  if (REFUSED_LOGIN.test(reason)) return { reason, retryable: false, login: loginCommand(path) };
  if (NO_SUCH_CHAT.test(reason)) return { reason, retryable: false, sessionLost: true };
  if (LIMIT.test(reason)) return { reason, retryable: true, limited: true };
  return { reason, retryable: PASSING.test(reason) };
}

/** For a process that exited with its work unfinished. Unless it said why, it crashed. */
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
