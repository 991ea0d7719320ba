/** `npm run` forwards the Ctrl-C that the terminal has already sent, and that is still one. */
export const DUPLICATE_SIGNAL_MS = 200;

export function endingOn(signal: NodeJS.Signals): {
  readonly outcome: "cancelled" | "interrupted";
  readonly reason: string;
} {
  return signal === "SIGINT"
    ? { outcome: "cancelled", reason: "cancelled by Ctrl-C" }
    : { outcome: "interrupted", reason: `it received ${signal}` };
}
