import { AwfError, type HolderRefusalCode, isAwfError, type Refusal } from "@awf/core";

const CODES: Record<HolderRefusalCode, true> = {
  usage: true,
  "no-run": true,
  ambiguous: true,
  "no-participant": true,
  "unknown-agent": true,
  expired: true,
  "no-route": true,
  "peer-stopped": true,
  closed: true,
  ended: true,
  empty: true,
  "too-large": true,
  limit: true,
  "inbox-full": true,
  cursor: true,
  event: true,
  unreachable: true,
  "unsupported-version": true,
  "internal-error": true,
};

/**
 * The error for a call that awf refused. Its `code` is for programs, and its message names the
 * cause and the next step. Recognise one with `isRefusal`, never with `instanceof`.
 */
export class RefusalError extends AwfError {
  /** Always `"RefusalError"`. */
  override readonly name: string = "RefusalError";
  /** What you may have meant, as with the code `ambiguous`. */
  readonly choices?: readonly string[];

  /** awf makes these errors. Your code only needs to catch them. */
  constructor({ code, error, choices }: Refusal) {
    super(code, error);
    this.choices = choices;
  }
}

/**
 * Whether `error` is one of awf's refusals, and has `code` if you give one. That includes the
 * store's own refusals, such as `unreachable`.
 *
 * @example
 * ```ts
 * try {
 *   await client.reply({ run: "tickets/tonight", agent: "dev", text: "Yes." });
 * } catch (error) {
 *   if (!isRefusal(error, "expired")) throw error;
 *   console.log("Someone else answered first.");
 * }
 * ```
 */
export function isRefusal(error: unknown, code?: HolderRefusalCode): error is RefusalError {
  return isAwfError(error, code) && Object.hasOwn(CODES, error.code);
}

export function refusal(code: HolderRefusalCode, error: string): RefusalError {
  return new RefusalError({ code, error });
}
