import { once } from "node:events";
import { awfHome, defaultRunRoot } from "@awf/client/coordinator";
import { endWithParent, mayHaveNotifications, wakeDueRuns, withRecord } from "@awf/client/internal";
import { canonical } from "@awf/client/internal/service";
import { messageOf } from "@awf/core";
import type { Warn } from "../loading/load-file.ts";
import type { ServeSettings } from "../loading/serve-settings.ts";
import { readSchedules } from "../schedules/schedule.ts";
import type {
  Job,
  JobAnswer,
  JobMessage,
  Jobs,
  PageAddress,
  RecordLocation,
  SlowJob,
} from "./jobs.ts";

/** The web package depends on this one, so the command hands the server in. */
export type ServePage = (place: RecordLocation, settings: ServeSettings) => Promise<PageAddress>;

/** The main function of a process that `spawnJob` started. */
export async function doJob(job: Job, warn: Warn, servePage: ServePage): Promise<void> {
  endWithParent();
  const awfJob: JobAnswer = await reportOn(job, warn, servePage).then(
    (report) => ({ report }),
    (error) => ({ error: messageOf(error) }),
  );
  const message: JobMessage = { awfJob };
  await new Promise((sent) => process.send?.(message, undefined, undefined, sent));
  if (job.kind === "page" && "report" in awfJob) await once(process, "disconnect");
}

async function reportOn(
  job: Job,
  warn: Warn,
  servePage: ServePage,
): Promise<Jobs[keyof Jobs]["report"]> {
  const { runRoot, project } = job;
  if (job.kind === "page") return servePage({ runRoot, project }, job.settings);
  if (job.kind === "page-settings") return { settings: await settingsToServe(job, warn) };
  if (job.kind === "schedule") {
    const { startDueSchedules } = await import("../schedules/start-due.ts");
    return startDueSchedules({ runRoot, project, warn });
  }
  if (job.kind === "notify") {
    const { deliverNotifications } = await import("../notifications/deliver-notifications.ts");
    return deliverNotifications({ runRoot, project, warn });
  }
  return withRecord({ runRoot, cwd: project }, async (record) => {
    const woken = await wakeDueRuns(record, job);
    const store = await record.open();
    const errands: SlowJob[] = [];
    if (store && (await readSchedules(store)).length > 0) errands.push("schedule");
    if (store && (await mayHaveNotifications(store))) errands.push("notify");
    return { ...woken, errands };
  });
}

/**
 * A project has one port. It serves the project's own record, and never one named with
 * `--run-root`.
 */
async function settingsToServe(
  { runRoot, project }: RecordLocation,
  warn: Warn,
): Promise<ServeSettings | undefined> {
  const { loadConfig } = await import("../loading/load-config.ts");
  const config = await loadConfig(project, { base: project, home: awfHome(), warn });
  const isOwn = canonical(config.runRoot ?? defaultRunRoot(project)) === runRoot;
  return isOwn && config.serve?.service ? config.serve : undefined;
}
