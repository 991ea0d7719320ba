/** awf refused a script's command. */
export interface Refused<Code> {
  /** Marks a refusal. */
  readonly kind: "refused";
  /** The refusal's code, such as `no-route`. */
  readonly code: Code;
  /**
   * The text that a real agent or person would read. It is not enumerable, so `toEqual` ignores it.
   */
  readonly message: string;
}

export function refused<Code>(code: Code, message: string): Refused<Code> {
  const result = { kind: "refused", code, message: message.trim() } as const;
  return Object.defineProperty(result, "message", { enumerable: false });
}
