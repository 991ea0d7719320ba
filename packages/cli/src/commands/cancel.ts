import { cancel as cancelRun } from "@awf/client";
import type { PlaceOptions } from "../place/flags.ts";
import { stdout } from "../terminal/output.ts";

interface CancelOptions extends PlaceOptions {
  readonly run: string;
  readonly json?: boolean;
}

export async function cancel({ json, ...options }: CancelOptions): Promise<number> {
  const { ref, status } = await cancelRun(options);
  if (json) stdout.json([{ v: 1, ref, outcome: status }]);
  else if (status === "cancelled") stdout.lines([`✓ ${ref} cancelled`]);
  else if (status !== "running") stdout.lines([`! ${ref} ended first (${status})`]);
  else stdout.lines([`! ${ref} has not ended yet. The request stands, and it ends on seeing it.`]);
  return 0;
}
