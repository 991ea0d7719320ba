import { hostname } from "node:os";
import { logsStep } from "@awf/client/internal/next-steps";
import { AwfError, type RunState } from "@awf/core";
import { DUPLICATE_SIGNAL_MS, exitCodeOf, runWorker } from "@awf/runner/internal";
import { parseCount } from "../command-line/count.ts";
import { loadingHere } from "../loading/loading-here.ts";
import { endingLines } from "../terminal/ending-lines.ts";
import { heldLines } from "../terminal/held-lines.ts";
import { stderr } from "../terminal/output.ts";
import { slotLines } from "../terminal/schedule-lines.ts";

interface WorkerOptions {
  readonly concurrency?: string;
  readonly name?: string;
  readonly cwd?: string;
}

export async function worker(options: WorkerOptions): Promise<number> {
  const { cwd = process.cwd(), concurrency = "4", name = `${hostname()}:${cwd}` } = options;
  const atOnce = parseCount("--concurrency", concurrency, 9999);
  if (name === "" || name.length > 200)
    throw new AwfError("usage", "A worker's --name has from 1 to 200 characters.");
  await runWorker({
    ...loadingHere(),
    cwd,
    name,
    concurrency: atOnce,
    stopSignal,
    onReady: (cluster) =>
      stderr.lines([
        `▶ worker ${name} is ready for ${concurrency} at a time`,
        `  record: ${cluster.store.name}`,
        `  scheduler: ${cluster.scheduler.name}`,
      ]),
    onWorked: (state) => stderr.lines(workedLines(state)),
    onSlot: (news) => stderr.lines(slotLines(news)),
  });
  return 0;
}

function workedLines({ ref, ending, failedOn }: RunState): string[] {
  if (!ending) return [`! ${ref} has gone on elsewhere`];
  if (failedOn)
    return [`✗ ${ref} could not be started here; \`${logsStep(ref, []).command}\` says why`];
  if (ending.outcome === "parked" && ending.held) return heldLines(ref, ending.held);
  return endingLines(ref, ending);
}

function stopSignal(): AbortSignal {
  const stop = new AbortController();
  let stoppedAt: number | undefined;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      if (stoppedAt === undefined) {
        stoppedAt = performance.now();
        stderr.lines(["! stopping, and handing its runs back; again exits at once"]);
        stop.abort();
      } else if (performance.now() - stoppedAt > DUPLICATE_SIGNAL_MS)
        process.exit(exitCodeOf(signal));
    });
  }
  return stop.signal;
}
