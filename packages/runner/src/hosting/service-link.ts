import { handToService, markWorking, tellService, type Variables } from "@awf/client/internal";
import { askService } from "@awf/client/internal/service";
import type { Launch, RunState } from "@awf/core";
import { isOpen, parks } from "@awf/core/internal";
import type { Attempt } from "@awf/engine";
import type { AttemptPlan } from "../planning/plan.ts";

const WORKING_CHECK_MS = 500;
/** In place of a ref. No run has it, so the service keeps its variables only until all is sent. */
const NOTIFICATIONS = "pending notifications";

/** Taken before any of the user's code runs, and may change the environment. */
const STARTED_WITH = { ...process.env };

/**
 * Tells the service that a run which parks has started or ended. A detached run starts the service.
 * Gives whether a service has heard.
 */
export async function informService(
  { runRoot, warn }: Pick<AttemptPlan, "runRoot" | "warn">,
  state: RunState,
): Promise<boolean> {
  const launch = state.start?.launch;
  if (!launch || launch.remote || !parks(state)) return false;
  const isOver = state.ending !== undefined && !isOpen(state);
  if (isOver) return tellService({ runRoot, project: launch.cwd });
  // A running service wakes any run that is due, so it needs the variables of each.
  const start = launch.detached === true;
  const heard = await handToService(
    { runRoot, ref: state.ref },
    launch,
    variablesOf(launch),
    start,
  );
  if (start && !heard)
    warn("The service did not start, so nothing wakes this run. `awf service run` shows why.");
  return heard;
}

/** Has the service send what this process could not, with its variables, since a URL may be one. */
export async function leaveNotifications(
  runRoot: string,
  launch: Pick<Launch, "cwd" | "waking" | "remote">,
): Promise<void> {
  // The worker that started this process sends them.
  if (launch.remote) return;
  const owner = { runRoot, ref: NOTIFICATIONS };
  // An earlier process may have left a target's variable that this one lacks.
  const earlier = await askService("variables", owner);
  await handToService(owner, launch, { ...earlier, ...variablesOf(launch) });
}

function variablesOf({ waking }: Pick<Launch, "waking">): Variables {
  const names = ["PATH", ...(waking?.variables ?? [])];
  // `awf retry` adds those that its shell lacks after this file has loaded.
  const values = { ...process.env, ...STARTED_WITH };
  return Object.fromEntries(
    names.flatMap((name) => (values[name] === undefined ? [] : [[name, values[name]]])),
  );
}

/** Has a woken attempt count towards `maxRuns` only while it works, until the result is called. */
export function countWhileWorking(attempt: Pick<Attempt, "onlyWaits">): () => void {
  let working = true;
  const timer = setInterval(() => {
    if (working !== attempt.onlyWaits) return;
    working = !working;
    markWorking(working);
  }, WORKING_CHECK_MS);
  return () => {
    clearInterval(timer);
    markWorking(false);
  };
}
