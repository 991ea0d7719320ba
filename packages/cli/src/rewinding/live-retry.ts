import { watchStep } from "@awf/client/internal/next-steps";
import type { LiveRetry, LiveRetryOrder } from "@awf/engine/internal";
import { type RecordedRun, retryLive } from "@awf/runner/internal";
import { atTerminal } from "../terminal/ask.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { headline } from "../terminal/quoting.ts";
import { descriptionsOf, labelled } from "../terminal/rewind-lines.ts";
import { stepLine } from "../terminal/step-line.ts";
import { confirmRetry } from "./consent.ts";
import { showDryRun } from "./dry-run.ts";

interface Asked extends Omit<LiveRetryOrder, "mayRepeat"> {
  readonly yes: boolean;
  readonly json: boolean;
  /** The flags with which a command typed in this shell finds the run. */
  readonly place: readonly string[];
}

/** `awf retry` on a live run. Returns false, and changes nothing, if no attempt is live. */
export async function retryWhileLive(
  run: RecordedRun,
  { yes, json, place, ...order }: Asked,
): Promise<boolean> {
  const { ref } = run;
  let retry = await retryLive(run, { ...order, mayRepeat: yes ? "any" : [] });
  // More steps may finish while the operator reads the list. A yes does not cover those, so ask
  // again.
  while (retry?.outcome === "unconfirmed") {
    const { toConfirm } = retry.preview;
    await confirmRetry(toConfirm, !json && atTerminal());
    retry = await retryLive(run, { ...order, mayRepeat: toConfirm.map(({ id }) => id) });
  }
  if (!retry) return false;

  const { outcome, preview, restarts } = retry;
  if (outcome === "dry-run") {
    showDryRun(ref, preview, json);
    if (!json) stderr.lines([`${ref} is running, so this list may grow before you retry.`]);
  } else if (json) stdout.json([{ v: 1, ref, outcome, items: preview.items, restarts }]);
  else {
    stdout.lines(requestedLines(ref, retry));
    stderr.lines([stepLine(watchStep(ref, place))]);
  }
  return true;
}

function requestedLines(ref: string, { preview, restarts }: LiveRetry): string[] {
  return [
    ...headline(`✓ ${ref} is running, and will retry ${preview.items.join(", ")}`),
    restarts
      ? "  That takes a new attempt, which starts by itself once the other work under way has finished."
      : "  That starts now, or when `concurrency` allows. The other items go on.",
    ...labelled("repeats", descriptionsOf(preview.toConfirm)),
  ];
}
