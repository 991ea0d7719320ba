import type { CommandOf, LaterAttempt } from "../commands.ts";
import type { AskedAttempt } from "../entries.ts";
import type { Refusal } from "../refusal.ts";
import type { RunState } from "../state.ts";
import type { Draft } from "./draft.ts";
import { startRefusal } from "./start-attempt.ts";

export function create(
  draft: Draft,
  { launch, timeoutMs }: CommandOf<"create">,
): Refusal | undefined {
  return startRefusal(draft, launch) ?? draft.add({ type: "created", launch, timeoutMs });
}

/** Asks the workers for an attempt. Refused whenever starting that attempt would be refused. */
export function submit(
  draft: Draft,
  { launch, later, deadline }: CommandOf<"submit">,
): Refusal | undefined {
  const { state } = draft;
  return (
    startRefusal(draft, launch, later) ??
    draft.add({
      type: "submitted",
      launch: { ...launch, remote: { ...state.start?.launch.remote } },
      later: askedOf(state, later),
      deadline: later?.how === "wake" ? state.start?.deadline : deadline,
    })
  );
}

/**
 * Turns the wake after a submitted `--continue`, `--redo` or retry into the attempt that was asked
 * for.
 */
export function asSubmitted(
  state: RunState,
  command: CommandOf<"start-attempt">,
): CommandOf<"start-attempt"> {
  const later = askedOf(state, command.later);
  const submitted = later && later !== command.later;
  return submitted ? { ...command, later, deadline: state.start?.deadline } : command;
}

/**
 * What the operator asked for, such as `--continue`, in the attempt that `later` starts. Undefined
 * for a plain wake.
 */
export function askedOf(
  { attempt, start, ending }: RunState,
  later: LaterAttempt | undefined,
): AskedAttempt | undefined {
  if (later?.how !== "wake") return later;
  return later.after === attempt && ending?.outcome === "parked" ? start?.asked : undefined;
}
