import { setTimeout } from "node:timers/promises";
import type { RecordOptions } from "@awf/client";
import { ownAwf, type RecordToNotify, recordsToNotify, tellService } from "@awf/client/internal";
import { messageOf } from "@awf/core";
import type { Warn } from "../loading/load-file.ts";
import type { Undelivered } from "./deliveries.ts";

// This entry point is small. It imports the rest only for a record that may have something to send.

const WATCH_MS = 2000;
const AFTER_FAILURE_MS = 60_000;

/** Sends what is pending, in the record that is named or else in every project. Never rejects. */
export async function sweepNotifications(place: RecordOptions, warn: Warn): Promise<void> {
  const sweep = async (record: RecordToNotify) => {
    const { nextAt, lacksVariable } = await deliver(record, warn);
    if (nextAt !== undefined || lacksVariable) await leaveToService(record);
  };
  await Promise.all((await recordsToNotify(place)).map(sweep));
}

/** As `sweepNotifications`, for as long as this process lives. */
export async function keepSweepingNotifications(place: RecordOptions, warn: Warn): Promise<never> {
  /** By run root. `head` is absent while a delivery is under way. */
  const swept = new Map<string, { readonly head?: number; readonly nextAt?: number }>();
  const sweep = async (record: RecordToNotify) => {
    const { runRoot, head } = record;
    swept.set(runRoot, {});
    const { nextAt, lacksVariable } = await deliver(record, warn);
    if (lacksVariable) await leaveToService(record);
    swept.set(runRoot, { head, nextAt });
  };
  for (;;) {
    for (const record of await recordsToNotify(place)) {
      const last = swept.get(record.runRoot);
      const hasGrown = last?.head !== undefined && last.head !== record.head;
      if (!last || hasGrown || (last.nextAt ?? Infinity) <= Date.now()) void sweep(record);
    }
    await setTimeout(WATCH_MS);
  }
}

async function deliver(record: RecordToNotify, warn: Warn): Promise<Undelivered> {
  return deliverOrThrow(record, warn).catch((error) => {
    warn(`The notifications of ${record.project} must wait: ${messageOf(error)}`);
    return { nextAt: Date.now() + AFTER_FAILURE_MS };
  });
}

async function deliverOrThrow(
  { runRoot, project, elsewhere }: RecordToNotify,
  warn: Warn,
): Promise<Undelivered> {
  const awf = ownAwf();
  // Use a new process. With this one's variables, another project's notifications could go to this
  // project's URL.
  if (elsewhere && awf) {
    const { spawnJob } = await import("../service/spawn-job.ts");
    return spawnJob(awf, { kind: "notify", runRoot, project }, {});
  }
  const { deliverNotifications } = await import("./deliver-notifications.ts");
  return deliverNotifications({ runRoot, project, warn });
}

async function leaveToService({ runRoot, project }: RecordToNotify): Promise<void> {
  await tellService({ runRoot, project }, { start: true });
}
