import type { Ending, Entry, RunState } from "@awf/core";
import { endedBadly, holdOf, isSuspension, itemsOf } from "@awf/core/internal";
import { whereabouts } from "../moving/whereabouts.ts";
import type { RecordHandle } from "../record/record.ts";
import type { FoldedRun } from "../runs/fold-run.ts";
import { type Continuation, continueStep } from "./continuing.ts";
import {
  cancelStep,
  diffStep,
  emitStep,
  holdSteps,
  loginStep,
  type NextStep,
  type RecordFlags,
  retryStep,
  wakeStep,
  watchStep,
} from "./steps.ts";

/** Where a command will be typed. */
export interface Shell {
  readonly place: RecordFlags;
  /** The shell's folder, if that is known. */
  readonly base?: string;
}

/**
 * For a command that may be typed in any folder. A shared record gets no `--run-root`, because
 * every checkout finds it and this machine's path would mean nothing elsewhere. Call this once the
 * record is open.
 */
export function anyShell({ runRoot, checkout }: RecordHandle): Shell {
  return { place: runRoot === undefined || checkout !== undefined ? [] : ["--run-root", runRoot] };
}

/** What can be done with the run as a whole, most urgent first. Each question has its own steps. */
export function nextSteps(
  record: RecordHandle,
  run: FoldedRun,
  { place, base }: Shell = anyShell(record),
): NextStep[] {
  const { state, steps, entries } = run;
  const { ref, ending } = state;
  const cancel = cancelStep(ref, place);
  if (!ending) {
    const retry = state.failedItems?.length && canRetry(state) ? [retryStep(ref, place)] : [];
    return [watchStep(ref, place), ...retry, cancel];
  }

  const held = holdOf(state);
  // A `--continue` would repeat the very steps that the hold protects.
  if (held) return [...holdSteps(held), cancel];
  const logins = loginSteps(entries);
  const hasFailedItem = itemsOf(steps, state).some(({ status }) => status === "failed");
  const retry = hasFailedItem && canRetry(state) ? [...logins, retryStep(ref, place)] : [];
  if (ending.outcome === "completed")
    return [...retry, ...(state.worktrees.size > 0 ? [diffStep(ref, place)] : [])];
  if (isSuspension(ending) && !endedBadly(state)) {
    // A killed run is due at once, but without the service nothing would wake it.
    const wasKilled = ending.outcome === "interrupted" && !state.start?.launch.remote;
    return [...(wasKilled ? [wakeStep(place)] : []), ...retry, ...emitSteps(state, place), cancel];
  }

  const goOn = relocatedContinueStep(record, state, {
    base,
    flags: place,
    ...continueOptions(run, ending),
  });
  return [...(retry.length > 0 ? retry : logins), goOn, ...(isSuspension(ending) ? [cancel] : [])];
}

/**
 * Whether `awf retry` would help. A completed run with events is over for good, and a run that has
 * spent its budget would stop again at once. A live attempt of awf 0.0.0 cannot be asked to retry.
 */
export function canRetry({ ending, start, inFormat1, cancelRequested }: RunState): boolean {
  if (!ending) return !inFormat1 && !cancelRequested;
  if (ending.outcome === "completed") return start?.launch.events === undefined;
  return !(ending.outcome === "interrupted" && ending.budgetSpent);
}

/** As `continueStep`, with the paths that the project has now, in case it was renamed. */
export function relocatedContinueStep(
  record: RecordHandle,
  state: RunState,
  continuation: Continuation = { flags: anyShell(record).place },
): NextStep {
  const { runRoot, checkout } = record;
  const { ref, start } = state;
  if (!start || runRoot === undefined) return continueStep(state, continuation);
  const { launch } = whereabouts(start.launch, { ref, runRoot, checkout });
  return continueStep({ ...state, start: { ...start, launch } }, continuation);
}

/** An `awf emit` command for each event that the workflow declares. */
export function emitSteps({ ref, start }: RunState, place: RecordFlags): NextStep[] {
  const events = Object.entries(start?.launch.events ?? {});
  return events.map(([name, schema]) => emitStep(ref, name, schema, place));
}

/**
 * A login command for each harness that failed an agent's latest task for lack of a login. With
 * `error`, only for the failures that `error` quotes.
 */
export function loginSteps(entries: readonly Entry[], error?: string): NextStep[] {
  const logins = new Map<string, string | undefined>();
  for (const entry of entries) {
    if (entry.type !== "operation-ended") continue;
    const { agent, outcome } = entry;
    const counts = outcome.kind === "failed" && (error?.includes(outcome.reason) ?? true);
    logins.set(agent, counts ? outcome.login : undefined);
  }
  return [...new Set(logins.values())].flatMap((command) => (command ? loginStep(command) : []));
}

/** Detects that a plain `--continue` would end in the same way again, and says what to add. */
function continueOptions(
  { steps, entries }: FoldedRun,
  ending: Exclude<Ending, { outcome: "completed" }>,
): Pick<Continuation, "repeated" | "fromStage"> {
  const { outcome, stage, reason } = ending;
  if (outcome === "stopped" && reason.endsWith(` --from-stage ${stage}.`))
    return { fromStage: stage };
  const before = entries.filter((entry) => entry.type === "attempt-ended").at(-2)?.ending;
  const same = JSON.stringify(before) === JSON.stringify(ending);
  return { repeated: same && !isSuspension(ending) && !steps.didWork };
}
