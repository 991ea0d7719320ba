export interface Refused<Code> {
  readonly kind: "refused";
  readonly code: Code;
  /** What the caller is told. It is not enumerable, so a test may compare `{ kind, code }` alone. */
  readonly message: string;
}

export function refused<Code>(code: Code, message: string): Refused<Code> {
  const result = { kind: "refused", code, message: message.trim() } as const;
  return Object.defineProperty(result, "message", { enumerable: false });
}
