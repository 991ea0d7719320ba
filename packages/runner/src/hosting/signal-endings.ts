/**
 * Two Ctrl-Cs within this time count as one, since `npm run` forwards the one that the terminal has
 * sent.
 */
export const DUPLICATE_SIGNAL_MS = 200;

export function endingOn(signal: NodeJS.Signals): {
  readonly outcome: "cancelled" | "interrupted";
  readonly reason: string;
} {
  return signal === "SIGINT"
    ? { outcome: "cancelled", reason: "cancelled by Ctrl-C" }
    : { outcome: "interrupted", reason: `it received ${signal}` };
}
