import { isKeptBacklog } from "@awf/client/internal/next-steps";
import {
  type AttemptPlan,
  type EndedAttempt,
  exitCodeFor,
  hostAttempt,
  type ProcessEvents,
} from "@awf/runner/internal";
import { runDetached } from "./background.ts";
import { chooseView } from "./choose-view.ts";
import { printEnding, printForcedEnding } from "./print-ending.ts";
import type { RemoteOptions } from "./remote.ts";

export interface RunAndShowOptions extends RemoteOptions {
  /** Run the attempt on the workers, and not in this process. */
  readonly remote?: boolean;
  readonly afk?: boolean;
}

/** Runs the attempt, shows it as it goes and when it ends, and gives the command's exit code. */
export async function runAndShow(
  plan: AttemptPlan,
  events: ProcessEvents,
  options: RunAndShowOptions,
): Promise<number> {
  const { remote, place, afk = false, json, command } = options;
  if (remote) return (await import("./remote.ts")).runRemote(plan, options);
  if (options.detach) return runDetached(plan, options);
  const view = await chooseView({ place, afk, plain: json || command === "exec" });
  const ended = await hostAttempt(plan, view, events, (forced) =>
    printForcedEnding(plan, forced, options),
  );
  await printEnding(plan, ended, options);
  return exitCodeAfter(plan, ended, events.interruptedBy);
}

/** The command's exit code. The backlog completes when its tasks fail, which `awf do` must not hide. */
function exitCodeAfter(
  { launch }: AttemptPlan,
  { ending, items }: EndedAttempt,
  signal: NodeJS.Signals | undefined,
): number {
  const hasFailedTask = isKeptBacklog(launch.file) && items.some((it) => it.status === "failed");
  return ending.outcome === "completed" && hasFailedTask ? 1 : exitCodeFor(ending, signal);
}
