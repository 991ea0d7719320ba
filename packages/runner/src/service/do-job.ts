import { endWithParent, mayHaveNotifications, tendRecord, withRecord } from "@awf/client/internal";
import { messageOf } from "@awf/core";
import type { Warn } from "../loading/load-file.ts";
import { readSchedules } from "../schedules/schedule.ts";
import type { Errand, Job, JobAnswer, JobMessage, Jobs } from "./jobs.ts";

/** The whole life of a process that `spawnJob` started. */
export async function doJob(job: Job, warn: Warn): Promise<void> {
  endWithParent();
  const awfJob: JobAnswer = await reportOn(job, warn).then(
    (report) => ({ report }),
    (error) => ({ error: messageOf(error) }),
  );
  const message: JobMessage = { awfJob };
  await new Promise((sent) => process.send?.(message, undefined, undefined, sent));
}

async function reportOn(job: Job, warn: Warn): Promise<Jobs[keyof Jobs]["report"]> {
  const { runRoot, project } = job;
  if (job.kind === "schedule") {
    const { startDueSchedules } = await import("../schedules/start-due.ts");
    return startDueSchedules({ runRoot, project, warn });
  }
  if (job.kind === "notify") {
    const { deliverNotifications } = await import("../notifications/deliver-notifications.ts");
    return deliverNotifications({ runRoot, project, warn });
  }
  return withRecord({ runRoot, cwd: project }, async (record) => {
    const tended = await tendRecord(record, job);
    const store = await record.open();
    const errands: Errand[] = [];
    if (store && (await readSchedules(store)).length > 0) errands.push("schedule");
    if (store && (await mayHaveNotifications(store))) errands.push("notify");
    return { ...tended, errands };
  });
}
