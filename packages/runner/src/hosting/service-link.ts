import { handToService, tellService, type Variables } from "@awf/client/internal";
import { askService } from "@awf/client/internal/service";
import type { Launch, RunState } from "@awf/core";
import { isOpen, parks } from "@awf/core/internal";
import type { AttemptPlan } from "../planning/plan.ts";

/**
 * Used in place of a run's ref. No run has it, so the service drops these variables once all is
 * sent.
 */
const NOTIFICATIONS = "pending notifications";

/** The environment before any of the user's code could change it. */
const STARTED_WITH = { ...process.env };

/**
 * Tells the service that a run which may park has started or ended. A detached run also starts the
 * service. Returns whether a service answered.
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

/**
 * Leaves unsent notifications to the service. It gets this process's variables, since a URL may be
 * one.
 */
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
