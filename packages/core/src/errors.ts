const MARK = Symbol.for("awf.error");

/**
 * A failure whose message names its cause and the next step, so it is shown without a stack trace.
 * `code` is stable; the message is not.
 */
export class AwfError extends Error {
  override readonly name: string = "AwfError";
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, MARK, { value: true });
  }
}

/** Works across duplicate installs of awf, where `instanceof` does not. */
export function isAwfError(error: unknown, code?: string): error is AwfError {
  if (typeof error !== "object" || error === null || !(MARK in error)) return false;
  return code === undefined || (error as unknown as AwfError).code === code;
}

export function messageOf(error: unknown): string {
  if (typeof error !== "object" || error === null) return String(error);
  if ("message" in error && typeof error.message === "string") return error.message;
  try {
    return JSON.stringify(error);
  } catch {
    return String(error);
  }
}

/** A handler for `catch` that gives `undefined` for an error with one of `codes`, and rethrows others. */
export function ignoreCodes(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!isAwfError(error) || !codes.includes(error.code)) throw error;
  };
}
