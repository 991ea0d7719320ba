import { setTimeout } from "node:timers/promises";
import {
  type AwfCommand,
  askService,
  type Exchanges,
  registeredRecords,
  type ServiceRequest,
} from "@awf/client/internal/service";
import { AwfError } from "@awf/core";
import type { ServiceLog } from "./jobs.ts";
import { listen } from "./listen.ts";
import { Service } from "./service.ts";

export type { ServiceLog };

/** Short, and against the wall clock, so that neither a long wait nor a sleeping machine drifts. */
const LOOK_MS = 1000;
/** Time for the process that started the service to tell it why. */
const FIRST_NEWS_MS = 30_000;

export interface ServiceOptions {
  /** Runs its jobs. */
  readonly awf: AwfCommand;
  /** Otherwise it leaves once there is nothing to wait for. */
  readonly stays: boolean;
  readonly log: ServiceLog;
  readonly signal: AbortSignal;
}

/**
 * Serves awf's home until it is stopped. One that `stays` takes over from one that does not, with
 * the variables that that one kept, and refuses to run beside another that stays.
 */
export async function runService({ awf, stays, log, signal }: ServiceOptions): Promise<void> {
  const other = await askService("status", {});
  if (other && !stays) return;
  if (other?.stays)
    throw new AwfError(
      "taken",
      `The service is already running, as process ${other.pid}. \`awf service stop\` ends it.`,
    );
  const inherited = other ? await askService("stop", {}) : undefined;

  const service = new Service(awf, log);
  const startedAt = Date.now();
  const stopping = new AbortController();
  let leaveAfter = startedAt + FIRST_NEWS_MS;
  const answer = (request: ServiceRequest): Exchanges[keyof Exchanges]["answer"] | undefined => {
    // A caller that gets no answer starts another service, so nothing is lost.
    if (stopping.signal.aborted) return undefined;
    switch (request.type) {
      case "news":
        service.hear(request);
        leaveAfter = 0;
        return true;
      case "variables":
        return service.variablesOf(request.runRoot, request.ref);
      case "status":
        return { pid: process.pid, startedAt, stays, records: service.records };
      case "stop":
        stopping.abort("it was told to stop");
        return service.news;
    }
  };
  let listener = await listen(answer);
  signal.addEventListener("abort", () => stopping.abort(signal.reason));
  log.line(`▶ the service started, as process ${process.pid}`);
  for (const news of inherited ?? []) service.hear(news);
  for (const place of registeredRecords()) service.watch(place);

  while (!stopping.signal.aborted) {
    const nextAt = await service.look();
    // One that leaves by itself would take the page with it, at no time that the user could know.
    if (stays) service.keepPagesServed();
    const isReplaced = !listener.isCurrent();
    // A run starts another service if this one is slow to answer, and that one would soon leave.
    if (isReplaced && stays && (await askService("status", {}))?.stays === false) {
      await listener.close();
      const kept = await askService("stop", {});
      listener = await listen(answer);
      for (const news of kept ?? []) service.hear(news);
    } else if (isReplaced) {
      stopping.abort("its socket was replaced or removed");
      for (const news of service.news) await askService("news", news);
    } else if (!stays && !service.isNeeded && Date.now() > leaveAfter) {
      stopping.abort("there is nothing more to wait for");
    }
    const pause = Math.min(LOOK_MS, Math.max(0, nextAt - Date.now()));
    await setTimeout(pause, undefined, { signal: stopping.signal }).catch(() => undefined);
  }
  await listener.close();
  log.line(`· the service left: ${stopping.signal.reason}`);
}
