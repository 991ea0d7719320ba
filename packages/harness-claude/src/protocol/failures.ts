import {
  asArray,
  asNumber,
  asObject,
  asString,
  type Exit,
  type Failure,
  type JsonObject,
} from "@awf/harness";

export const LOGIN = "claude auth login";

export const REFUSED_LOGIN: Failure = {
  reason: "claude's login or API key was refused.",
  retryable: false,
  login: LOGIN,
};

/** What earlier messages of the turn said about an error. The result does not repeat it. */
export interface ErrorClues {
  /** claude's name for it, such as `rate_limit`. */
  readonly error?: string;
  readonly retryAt?: number;
}

/** When a subscription's exhausted limit resets, in milliseconds since the epoch. */
export function resetOf(limit: unknown): number | undefined {
  const { status, resetsAt } = asObject(limit) ?? {};
  return status === "rejected" && typeof resetsAt === "number" ? resetsAt * 1000 : undefined;
}

/** An API error comes with `subtype: "success"`, so the subtype alone proves nothing. */
export function resultFailure(result: JsonObject, clues: ErrorClues): Failure | undefined {
  if (result.subtype === "success" && !result.is_error && clues.error === undefined) {
    return undefined;
  }
  const reason = reasonOf(result);
  const status = asNumber(result.api_error_status);
  // claude reports every 403 as an authentication error, but logging in does not fix a forbidden
  // request.
  const refused =
    clues.error === "authentication_failed" && result.api_error !== "request_forbidden";
  if (refused || status === 401) return { reason, retryable: false, login: LOGIN };
  if (clues.error === "rate_limit" || status === 429) {
    return {
      reason,
      retryable: true,
      limited: true,
      ...(clues.retryAt && { retryAt: clues.retryAt }),
    };
  }
  const brokenConnection = status === undefined && clues.error === "unknown";
  const transient = status !== undefined && (status === 408 || status >= 500);
  return { reason, retryable: brokenConnection || transient || clues.error === "server_error" };
}

/** `reason` is the text that the hook gave. */
export function refusedPrompt(reason: string): string {
  return `A UserPromptSubmit hook in your claude settings refused the prompt: ${reason.trim()}`;
}

export function stoppedByHook(reason: string | undefined): string {
  return `A hook in your claude settings stopped the turn${reason ? `: ${reason}` : "."}`;
}

/**
 * The hook's reason, if `notice` reports a refused prompt. Older versions give it only in the text.
 */
export function refusalIn(notice: JsonObject): string | undefined {
  const pattern =
    /^(?:UserPromptSubmit operation blocked|Operation stopped) by hook:?(.*?)(?:\nOriginal prompt:|$)/s;
  const inText = pattern.exec(asString(notice.content) ?? "")?.[1];
  const outcome = notice.prompt_submit_outcome ?? asObject(notice.promptSubmitEnding)?.ending;
  return inText === undefined ? undefined : (asString(asObject(outcome)?.reason) ?? inText);
}

/**
 * claude reports a failed `/compact` as a success too. Only the result's text says what went wrong.
 */
export function compactionFailure(result: JsonObject): Failure | undefined {
  const reason = reasonOf(result);
  if (/(No|Not enough) messages to compact/.test(reason)) return undefined;
  if (/\b401\b|\/login/.test(reason)) return { reason, retryable: false, login: LOGIN };
  return { reason, retryable: /\b(408|429|5\d\d)\b|your .*limit|connection/i.test(reason) };
}

/** For a process that exited during a turn. */
export function crashFailure(exit: Exit): Failure {
  return { reason: `claude stopped before the turn ended${exitDetails(exit)}`, retryable: true };
}

/** For a process that exited before it was ready, with the `result` that it printed, if any. */
export function startFailure(id: string, exit: Exit, result: JsonObject | undefined): Failure {
  const details = exitDetails({ ...exit, stderr: exit.stderr || (result ? reasonOf(result) : "") });
  if (
    result?.startup_failure_reason === "resume_target_not_found" ||
    details.includes("No conversation found")
  ) {
    return {
      reason: `claude no longer has the session ${id}. It was deleted, or belongs to another home folder.`,
      retryable: false,
      sessionLost: true,
    };
  }
  return { reason: `claude did not start${details}`, retryable: exit.signal !== null };
}

function reasonOf(result: JsonObject): string {
  const errors = asArray(result.errors).flatMap((error) => asString(error) ?? []);
  return asString(result.result) || errors.join("\n") || `claude ended with ${result.subtype}.`;
}

function exitDetails({ code, signal, stderr }: Exit): string {
  const status = signal ?? (code === null ? undefined : `exit code ${code}`);
  return (status ? ` (${status})` : "") + (stderr.trim() ? `: ${stderr.trim()}` : ".");
}
