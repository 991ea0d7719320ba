import { thisAwf } from "@awf/client/internal/own-awf";
import { runService, type ServiceLog } from "@awf/runner/internal/service";
import { localTime } from "../terminal/local-time.ts";
import { stderr } from "../terminal/output.ts";
import { slotLines } from "../terminal/schedule-lines.ts";
import { tickedLines } from "../terminal/ticked-lines.ts";

const say = ([first, ...rest]: readonly string[]): void =>
  stderr.lines(first === undefined ? [] : [`[${localTime(Date.now())}] ${first}`, ...rest]);

const LOG: ServiceLog = {
  line: (text) => say([text]),
  slot: (news) => say(slotLines(news)),
  // A held run is reported at every check, which would flood the log. `awf runs` shows the hold.
  ticked: (ticked) => say(ticked.outcome === "held" ? [] : tickedLines(ticked)),
};

/** `awf --service` is the service that a run starts, and `awf --service <job>` is one of its jobs. */
export async function serviceProcess([, job]: readonly string[]): Promise<number> {
  if (job === undefined) return runServiceHere(false);
  const { doJob } = await import("@awf/runner/internal/service-job");
  await doJob(
    JSON.parse(job),
    (message, frames = []) => say([`! ${message}`, ...frames]),
    async (place, settings) =>
      (await import("./serve.ts")).serveForService(place, settings, LOG.ticked),
  );
  return 0;
}

/**
 * Runs the service until it is stopped. Unless it `stays`, it also exits when it has nothing to
 * wait for.
 */
export async function runServiceHere(stays: boolean): Promise<number> {
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.once(signal, () => stopping.abort(`it received ${signal}`));
  await runService({ awf: thisAwf(), stays, log: LOG, signal: stopping.signal });
  return 0;
}
