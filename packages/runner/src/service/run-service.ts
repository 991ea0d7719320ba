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

/**
 * Polling the wall clock this often keeps time over a long wait, and after the machine has slept.
 */
const POLL_MS = 1000;
/** A new service waits this long for the process that started it to report a record. */
const FIRST_NEWS_MS = 30_000;

export interface ServiceOptions {
  /** The awf command that runs the service's jobs. */
  readonly awf: AwfCommand;
  /** True for a permanent service. A temporary one exits once there is nothing to wait for. */
  readonly stays: boolean;
  readonly log: ServiceLog;
  readonly signal: AbortSignal;
}

/**
 * Runs the service for this `AWF_HOME` until it is stopped. A permanent service takes over from a
 * temporary one, with the variables that it kept. Two permanent services may not run together.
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
        service.receive(request);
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
  for (const news of inherited ?? []) service.receive(news);
  for (const place of registeredRecords()) service.watch(place);

  while (!stopping.signal.aborted) {
    const nextAt = await service.poll();
    // Only a permanent service serves pages. A temporary one would take them down at a time nobody
    // expects.
    if (stays) service.keepPagesServed();
    const isReplaced = !listener.isCurrent();
    // A run starts a temporary service if this one is slow to answer. Take the socket back from it.
    if (isReplaced && stays && (await askService("status", {}))?.stays === false) {
      await listener.close();
      const kept = await askService("stop", {});
      listener = await listen(answer);
      for (const news of kept ?? []) service.receive(news);
    } else if (isReplaced) {
      stopping.abort("its socket was replaced or removed");
      for (const news of service.news) await askService("news", news);
    } else if (!stays && !service.isNeeded && Date.now() > leaveAfter) {
      stopping.abort("there is nothing more to wait for");
    }
    const pause = Math.min(POLL_MS, Math.max(0, nextAt - Date.now()));
    await setTimeout(pause, undefined, { signal: stopping.signal }).catch(() => undefined);
  }
  await listener.close();
  log.line(`· the service left: ${stopping.signal.reason}`);
}
