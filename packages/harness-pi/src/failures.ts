import {
  asObject,
  asString,
  type Exit,
  type Failure,
  HarnessError,
  isHarnessError,
  parseJsonLine,
} from "@awf/harness";
import { earlyExit } from "@awf/harness/internal";

const OLDEST_NODE = "22.19";

/** pi reports a provider's error only as text, which begins with the status if there was one. */
const STATUS = /^(?:[\w ]+ \()?([45]\d\d)\b/;
const NO_LOGIN =
  /^(No API key|No model selected|Authentication failed)|OAuth refresh failed|authentication_error|invalid[ _]api[ _]key/i;
const LIMIT =
  /rate.?limit|usage.?limit|too many requests|throttl|quota exceeded|resource.?exhausted/i;
/** Matches transient errors, for when pi has not said whether it would retry. */
const TRANSIENT =
  /overloaded|compaction is in progress|unavailable|server.?error|connection|network|fetch failed|socket|timed? ?out|terminated|stream ended|ended without/i;

export function loginCommand(provider: string | undefined): string {
  return `pi auth login ${provider === undefined || provider === "unknown" ? "<provider>" : provider}`;
}

/**
 * Reads the error of a model request or of a refused command. `transient` means that pi would retry
 * it.
 */
export function providerFailure(
  error: string,
  provider: string | undefined,
  now: number,
  transient = false,
): Failure {
  const text = error.replace(
    /^(.* recovery failed: |Compaction failed: )?(Turn prefix s|S)ummarization failed: /,
    "",
  );
  const status = Number(STATUS.exec(text)?.[1] ?? 0);
  const reason = readable(text);
  if (status === 401 || NO_LOGIN.test(text)) {
    const login = loginCommand(provider);
    // The lines after the first advise a command of pi's own terminal interface.
    return { reason: `pi has no working login: ${reason.split("\n")[0]}`, retryable: false, login };
  }
  const limited = status ? status === 429 : LIMIT.test(text);
  const passing = status ? status === 408 || status >= 500 : TRANSIENT.test(text);
  const retryable = transient || limited || passing;
  const minutes = retryable ? /try again in ~?(\d+) min/i.exec(text)?.[1] : undefined;
  return {
    reason,
    retryable,
    ...(limited && { limited }),
    ...(minutes && { retryAt: now + Number(minutes) * 60_000 }),
  };
}

/**
 * An exit before pi answered anything means bad settings, so a retry would fail in the same way.
 */
export function exitFailure(exit: Exit, hasAnswered: boolean): Failure {
  const { reason, retryable } = earlyExit("pi", exit);
  const mayPass = retryable && (hasAnswered || exit.signal !== null);
  return oldNodeFailure(exit.stderr) ?? { reason, retryable: mayPass };
}

export function openingError(cause: unknown, signal: AbortSignal): HarnessError {
  if (!signal.aborted && isHarnessError(cause)) return cause;
  const why = signal.aborted ? "the opening was abandoned." : (cause as Error).message;
  return new HarnessError({ reason: `Could not start pi: ${why}`, retryable: false }, { cause });
}

/** pi crashes on an old Node without checking it, and Node prints its version after a crash. */
export function oldNodeFailure(stderr: string): Failure | undefined {
  const node = /^Node\.js v(\d+\.\d+\.\d+)/m.exec(stderr)?.[1];
  if (!node || node.localeCompare(OLDEST_NODE, "en", { numeric: true }) >= 0) return undefined;
  const reason =
    `pi needs Node ${OLDEST_NODE} or later, and was started with Node ${node}. ` +
    "Put a newer `node` first on PATH.";
  return { reason, retryable: false };
}

/** Keeps only the message of a JSON body. */
function readable(text: string): string {
  const start = text.indexOf("{");
  const body = start < 0 ? undefined : parseJsonLine(text.slice(start));
  const message = asString((asObject(body?.error) ?? body)?.message);
  return message === undefined ? text : `${text.slice(0, start)}${message}`;
}
