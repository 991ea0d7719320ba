import { hostname } from "node:os";
import { awfHome, clusterFor, work } from "@awf/client/coordinator";
import { AwfError, type RunState } from "@awf/core";
import { loadConfig } from "../loading/load-config.ts";
import { exitCodeOf } from "../running/process-events.ts";
import { wakingHere } from "../running/waking.ts";
import { headline } from "../terminal/message-lines.ts";
import { stderr } from "../terminal/output.ts";
import { endingLines } from "../terminal/progress-lines.ts";

/** `npm run` forwards the Ctrl-C that the terminal has already sent, and that is still one. */
const ECHO_MS = 200;

interface WorkerOptions {
  readonly concurrency?: string;
  readonly name?: string;
  readonly cwd?: string;
}

export async function worker(options: WorkerOptions): Promise<number> {
  const base = process.cwd();
  const { cwd = base, concurrency = "4", name = `${hostname()}:${cwd}` } = options;
  if (!/^[1-9]\d{0,3}$/.test(concurrency))
    throw new AwfError(
      "usage",
      `--concurrency is a whole number from 1 to 9999, not "${concurrency}".`,
    );
  if (name === "" || name.length > 200)
    throw new AwfError("usage", "A worker's --name has from 1 to 200 characters.");
  const { awf } = wakingHere();
  process.chdir(cwd);
  await loadConfig(cwd, { base, home: awfHome() });
  const cluster = await clusterFor({ cwd }, "A worker");

  await work(cluster, {
    name,
    awf,
    concurrency: Number(concurrency),
    signal: stopSignal(),
    onReady: () =>
      stderr.lines([
        `▶ worker ${name} is ready for ${concurrency} at a time`,
        `  record: ${cluster.store.name}`,
        `  scheduler: ${cluster.scheduler.name}`,
      ]),
    onWorked: (state) => stderr.lines(workedLines(state)),
    warn: (message) => stderr.lines(headline(`! ${message}`)),
  });
  return 0;
}

function workedLines({ ref, ending, failedWakes }: RunState): string[] {
  if (!ending) return [`! ${ref} has gone on elsewhere`];
  if (ending.outcome !== "parked" || failedWakes === 0) return endingLines(ref, ending);
  return [`✗ ${ref} could not be started; \`awf logs ${ref}\` says why`];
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
      } else if (performance.now() - stoppedAt > ECHO_MS) process.exit(exitCodeOf(signal));
    });
  }
  return stop.signal;
}
