import { relative } from "node:path";
import { clusterFor, forWorkers, openRecord } from "@awf/client/coordinator";
import { tellService } from "@awf/client/internal";
import { unscheduleStep } from "@awf/client/internal/next-steps";
import { AwfError, type JsonObject } from "@awf/core";
import { nameProblem } from "@awf/core/internal";
import { isWithin } from "@awf/files/internal";
import { registerRecord } from "../hosting/register-record.ts";
import { loadRehearsal } from "../loading/load-rehearsal.ts";
import type { AttemptPlan } from "../planning/plan.ts";
import { planRun, type RunRequest } from "../planning/plan-run.ts";
import { listingOf, type ScheduleListing } from "./list.ts";
import { keyOf, type Schedule, toNote } from "./schedule.ts";
import { checkTiming, slotId } from "./slots.ts";

/** Leaves room for the slot's time in a run's id. */
const NAME_LENGTH = 100;

export interface ScheduleRequest extends Omit<RunRequest, "later"> {
  readonly cron: string;
  /** Default: this machine's. */
  readonly tz?: string;
  /** Default: the workflow's. */
  readonly name?: string;
  readonly remote?: boolean;
}

/** Checks all that `awf run` would before it starts a run, and stores the schedule in the record. */
export async function addSchedule(request: ScheduleRequest): Promise<ScheduleListing> {
  const { workflow, cron, remote, here } = request;
  const { name = workflow.meta.name, tz = Intl.DateTimeFormat().resolvedOptions().timeZone } =
    request;
  checkName(name);
  checkTiming({ cron, tz }, Date.now());
  const options = { ...request.options, id: slotId(name, Date.now()) };
  const { plan } = await planRun({ ...request, options });
  const { launch, runRoot, settings } = plan;
  const { cwd } = launch;
  if (launch.rehearse) await loadRehearsal(launch.rehearse, plan);
  if (remote) {
    await clusterFor({ cwd, runRoot }, "--remote");
    forWorkers(launch);
  }

  const schedule: Schedule = {
    ...{ name, workflow: workflow.meta.name, cron, tz, addedAt: Date.now(), project: cwd },
    runRoot: portable(cwd, runRoot),
    file: portable(cwd, launch.file),
    run: { ...runOf(plan), remote },
    path: here.path,
    variables: here.variables,
    slots: [],
  };
  await store(schedule, runRoot);
  registerRecord({ cwd, runRoot, configured: settings.runRoot }, plan.warn);
  if (!(await tellService({ runRoot, project: cwd }, { start: true })))
    plan.warn(
      "The service did not start, so nothing starts its runs. `awf service run` shows why.",
    );
  return listingOf(schedule, { runRoot });
}

function checkName(name: string): void {
  const problem = nameProblem("a schedule's name", name);
  if (problem) throw new AwfError("usage", problem);
  if (name.length > NAME_LENGTH)
    throw new AwfError("usage", `Give the schedule a --name of up to ${NAME_LENGTH} characters.`);
}

function runOf({ launch, timeoutMs }: AttemptPlan): Schedule["run"] {
  const { cwd, rehearse, sandbox, budget, maxAgents, onLimit, placement, keepPanes } = launch;
  return {
    ...{ timeoutMs, budget, maxAgents, onLimit, placement, keepPanes },
    args: launch.args as JsonObject,
    rehearse: rehearse && portable(cwd, rehearse),
    sandbox: sandbox && portable(cwd, sandbox.file),
  };
}

/** Relative if it is inside the project, so that it holds in another checkout. */
function portable(project: string, path: string): string {
  return isWithin(path, project) ? relative(project, path) || path : path;
}

async function store(schedule: Schedule, runRoot: string): Promise<void> {
  const { name } = schedule;
  const record = await openRecord(runRoot, { create: true });
  try {
    if (!record.notes)
      throw new AwfError("usage", "The configured store has no `notes`, where schedules are kept.");
    if (await record.notes.put(keyOf(name), toNote(schedule), undefined)) return;
    throw new AwfError(
      "taken",
      `There is a schedule ${name} already. Give this one another --name, or first run \`${unscheduleStep(name, ["--run-root", runRoot]).command}\`.`,
    );
  } finally {
    await record.close();
  }
}
