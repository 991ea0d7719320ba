import { isRefusal, RefusalError } from "@awf/client";
import { isListingFailure } from "@awf/runner/internal/listed";

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
];

/** On every response. */
export const HEADERS: Readonly<Record<string, string>> = {
  "content-security-policy": POLICY.join("; "),
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "cache-control": "no-store",
};

/**
 * The HTTP status of each refusal's code. Any other code is 409, a conflict with the run's state.
 */
const STATUSES: Readonly<Record<string, number>> = {
  usage: 400,
  ambiguous: 400,
  empty: 400,
  cursor: 400,
  event: 400,
  "not-listed": 403,
  "no-run": 404,
  "no-participant": 404,
  "unknown-agent": 404,
  "too-large": 413,
  "internal-error": 500,
  load: 503,
  unreachable: 503,
  "unsupported-version": 503,
};

export function statusOf(code: string): number {
  return STATUSES[code] ?? 409;
}

/** A refusal that only HTTP has. */
export class HttpRefusal extends Error {
  readonly status: number;
  readonly code: string;
  readonly headers: Readonly<Record<string, string>>;

  constructor(status: number, code: string, message: string, headers = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.headers = headers;
  }
}

export function usage(error: string): RefusalError {
  return new RefusalError({ code: "usage", error });
}

/** Sets `content-length` itself, so that the response to a HEAD request has it too. */
export function sendText(body: string, type: string, status = 200, headers = {}): Response {
  return new Response(body, {
    status,
    headers: {
      ...headers,
      "content-type": `${type}; charset=utf-8`,
      "content-length": String(Buffer.byteLength(body)),
    },
  });
}

export function sendJson(document: object, status = 200, headers = {}): Response {
  const body = `${JSON.stringify({ v: 1, ...document })}\n`;
  return sendText(body, "application/json", status, headers);
}

/** The fields that a command prints for the same failure. */
export function failureOf(error: unknown): { code: string; error: string; choices?: unknown } {
  if (isListingFailure(error)) return { code: error.code, error: error.message };
  if (isRefusal(error)) return { code: error.code, error: error.message, choices: error.choices };
  if (error instanceof HttpRefusal) return { code: error.code, error: error.message };
  return { code: "internal-error", error: error instanceof Error ? error.message : String(error) };
}

export function sendFailure(error: unknown): Response {
  const failure = failureOf(error);
  const own = error instanceof HttpRefusal ? error : undefined;
  return sendJson(failure, own?.status ?? statusOf(failure.code), own?.headers);
}
