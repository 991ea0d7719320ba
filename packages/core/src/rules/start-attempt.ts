import type { CommandOf, LaterAttempt } from "../commands.ts";
import type { Launch } from "../entries.ts";
import { holdOf, statusOf, wakeTimeOf } from "../queries/run.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { RunState } from "../state.ts";
import { format1Rewind } from "../steps/format-1.ts";
import { abandon } from "./abandon.ts";
import { argsRefusal } from "./args.ts";
import { commandOn } from "./command-on.ts";
import type { Draft } from "./draft.ts";
import { endAttempt } from "./end-attempt.ts";
import { expireRequests } from "./requests.ts";
import { rewind } from "./rewinds.ts";

export function startAttempt(
  draft: Draft,
  command: CommandOf<"start-attempt">,
): Refusal | undefined {
  const { state } = draft;
  const { process, later, plan } = command;
  const restart = restartOf(later);
  // The operator may have detached the run since the process was launched.
  const launch = (restart && state.start?.launch) ?? command.launch;
  const refusal = startRefusal(draft, launch, later);
  if (refusal) return refusal;
  if (plan && plan.after !== state.attempt)
    return refuse(
      "taken",
      `${state.ref} went on meanwhile. Look at it with \`${commandOn(state, ["runs", state.ref])}\`.`,
    );

  if (restart) endAttempt(draft, { ending: restart.ending, restarted: true });
  const deadline = later?.how === "wake" ? wakeDeadline(draft) : command.deadline;
  draft.add({
    type: "attempt-started",
    attempt: state.attempt + 1,
    how: later?.how,
    format: plan && 2,
    restarted: restart && true,
    launch,
    deadline,
    process,
  });
  if (restart && state.cancelRequested) draft.add({ type: "cancel-requested" });
  const diverged = plan ? undefined : format1Rewind(state, later);
  if (diverged) draft.add(diverged);
  if (plan?.rewind) rewind(draft, plan.rewind);
  if (later?.how === "redo") {
    expireRequests(draft, state.requests.keys(), "attempt-ended", "the run was started over");
    for (const [agent, { waits }] of state.agents) {
      abandon(
        draft,
        {
          type: "abandon",
          agent,
          questions: waits.map(({ question }) => question),
          inbox: true,
        },
        false,
      );
    }
  }
  return undefined;
}

export function restartOf(
  later: LaterAttempt | undefined,
): Extract<LaterAttempt, { how: "wake" }>["restart"] {
  return later?.how === "wake" ? later.restart : undefined;
}

function wakeDeadline({ state: { start }, now }: Draft): number | undefined {
  return start?.timeoutMs === undefined ? start?.deadline : now + start.timeoutMs;
}

/** Why no attempt can start. Without `later`, the attempt would be the run's first. */
export function startRefusal(
  { state, now }: Draft,
  launch: Launch,
  later?: LaterAttempt,
): Refusal | undefined {
  return (
    (later ? laterRefusal(state, later, now) : takenRefusal(state)) ?? argsRefusal(state, launch)
  );
}

/** A completed run with events can be neither continued nor upgraded. */
export function endedForGoodRefusal({ ref, ending, start }: RunState): Refusal | undefined {
  if (ending?.outcome !== "completed" || !start?.launch.events) return undefined;
  return refuse("ended", `${ref} has completed, which ends a run with events for good.`);
}

function takenRefusal(state: RunState): Refusal | undefined {
  if (state.position === 0) return undefined;
  const next = state.ending?.outcome === "completed" ? "Start" : "Go on with --continue, or start";
  return (
    overlapRefusal(state) ??
    refuse(
      "taken",
      `${state.ref} already exists (attempt ${state.attempt}, ${statusOf(state)}). ${next} this run under another --id.`,
    )
  );
}

function overlapRefusal(state: RunState): Refusal | undefined {
  const { ref, attempt, ending, start } = state;
  if (ending) return undefined;
  const pid = start?.process ? ` (pid ${start.process.pid})` : "";
  return refuse(
    "taken",
    `${ref} already exists, and attempt ${attempt} is running${pid}. Follow it with \`${commandOn(state, ["logs", ref, "--follow"])}\`, end it with \`${commandOn(state, ["cancel", ref])}\`, or use another --id.`,
  );
}

export function laterRefusal(
  state: RunState,
  later: LaterAttempt,
  now: number,
): Refusal | undefined {
  const { ref, stages } = state;
  if (state.position === 0)
    return refuse("no-run", `There is no run ${ref} to continue. List the runs with \`awf runs\`.`);
  if (later.how === "wake" && later.restart) {
    return later.after === state.attempt && !state.ending
      ? undefined
      : refuse("superseded", "Another process ended this attempt in the record.");
  }
  const overlap = overlapRefusal(state);
  if (overlap) return overlap;

  if (later.how === "wake") {
    const due = (later.early && holdOf(state)) || (wakeTimeOf(state) ?? Infinity) <= now;
    return due && later.after === state.attempt
      ? undefined
      : refuse("taken", `${ref} needs no waking: it is not due, or was woken already.`);
  }
  const fromStage = later.how === "continue" ? later.fromStage : undefined;
  if (fromStage !== undefined && !stages.has(fromStage)) {
    return refuse(
      "usage",
      `${ref} has run no stage "${fromStage}". Its stages: ${[...stages].join(", ") || "none"}.`,
    );
  }
  if (state.ending?.outcome !== "completed") return undefined;
  const ended = endedForGoodRefusal(state);
  if (ended) return ended;
  if (later.how !== "continue" || fromStage !== undefined) return undefined;
  return refuse(
    "ended",
    `${ref} has completed. To do it again, add --redo or --from-stage, or use another --id.`,
  );
}
