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

/** A call that was turned down. Recognise one with `isRefusal`, never with `instanceof`. */
export class RefusalError extends AwfError {
  override readonly name: string = "RefusalError";
  /** With `ambiguous`: what could have been meant. */
  readonly choices?: readonly string[];

  constructor({ code, error, choices }: Refusal) {
    super(code, error);
    this.choices = choices;
  }
}

/** Also true of the store's own refusals, such as `unreachable`. */
export function isRefusal(error: unknown, code?: HolderRefusalCode): error is RefusalError {
  return isAwfError(error, code) && Object.hasOwn(CODES, error.code);
}

export function refusal(code: HolderRefusalCode, error: string): RefusalError {
  return new RefusalError({ code, error });
}
