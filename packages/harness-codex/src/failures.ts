import {
  asNumber,
  asObject,
  asString,
  type Failure,
  HarnessError,
  parseJsonLine,
} from "@awf/harness";

export const LOGIN = "codex login";

const LIMIT_CODES = ["usageLimitExceeded", "rateLimitExceeded"];
const TRANSIENT_CODES = new Set([
  ...LIMIT_CODES,
  "serverOverloaded",
  "internalServerError",
  "flexUnavailable",
  "policyCapacityUnavailable",
]);

/** codex reports a broken stream with the code "other", so match its text. */
const BROKEN_STREAM = /^stream disconnected before completion/;

/** A provider's `env_key` that is not set. */
const MISSING_KEY = /^Missing environment variable: `([^`]+)`/;

/** Reads the protocol's `TurnError`. `now` dates a reset time that is given without a day. */
export function turnFailure(error: unknown, now: number): Failure {
  const { message, additionalDetails, codexErrorInfo } = asObject(error) ?? {};
  const text = readable(asString(message), asString(additionalDetails));
  // A code is a string, or for a transport error `{ [code]: { httpStatusCode } }`.
  const transport = asObject(Object.values(asObject(codexErrorInfo) ?? {})[0]);
  const status = asNumber(transport?.httpStatusCode);

  if (codexErrorInfo === "unauthorized" || status === 401) {
    return { reason: `codex's login was refused: ${text}`, retryable: false, login: LOGIN };
  }
  const missingVariable = MISSING_KEY.exec(text)?.[1];
  if (missingVariable !== undefined) {
    const reason = `codex needs the variable ${missingVariable}, which is its provider's \`env_key\`. Set it, and try again.`;
    return { reason, retryable: false, missingVariable };
  }
  const retryable =
    status === undefined
      ? transport?.httpStatusCode === null ||
        TRANSIENT_CODES.has(asString(codexErrorInfo) ?? "") ||
        BROKEN_STREAM.test(text)
      : status === 408 || status === 429 || status >= 500;
  const retryAt = retryable ? resetTime(text, now) : undefined;
  const limited = status === 429 || LIMIT_CODES.includes(asString(codexErrorInfo) ?? "");
  return {
    reason: text,
    retryable,
    ...(limited && { limited }),
    ...(retryAt !== undefined && { retryAt }),
  };
}

function readable(message = "codex gave no reason", details?: string): string {
  if (details) return message.startsWith("Reconnecting") ? details : `${message}: ${details}`;
  // A provider's refusal is passed on as its JSON body.
  return asString(asObject(parseJsonLine(message)?.error)?.message) ?? message;
}

/** codex gives the time only in words: local, cut to the minute, and with no day if it is today. */
function resetTime(text: string, now: number): number | undefined {
  const match = /try again at (?:(\w+ \d+)\w\w(, \d{4}) )?(\d+:\d\d [AP]M)/i.exec(text);
  if (!match) return undefined;
  const [, day, year, time] = match;
  const minute = Date.parse(`${day ? `${day}${year}` : new Date(now).toDateString()} ${time}`);
  return Number.isNaN(minute) ? undefined : minute + 60_000;
}

export function abandoned(): HarnessError {
  return new HarnessError({ reason: "Opening the codex session was abandoned.", retryable: false });
}
