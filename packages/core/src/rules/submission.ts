import type { CommandOf } from "../commands.ts";
import type { Refusal } from "../refusal.ts";
import type { RunState } from "../state.ts";
import type { Draft } from "./draft.ts";
import { laterRefusal, takenRefusal } from "./later-attempts.ts";

/** Asks the workers for an attempt. Refused wherever starting that attempt would be. */
export function submit(
  draft: Draft,
  { launch, later, deadline }: CommandOf<"submit">,
): Refusal | undefined {
  const { state } = draft;
  return (
    (later ? laterRefusal(state, later, draft.now) : takenRefusal(state)) ??
    draft.add({
      type: "submitted",
      launch: { ...launch, remote: { ...state.start?.launch.remote } },
      later: later?.how === "wake" ? undefined : later,
      deadline,
    })
  );
}

/** The wake that follows a submitted `--continue` starts the attempt that was asked for. */
export function asSubmitted(
  { attempt, start, ending }: RunState,
  command: CommandOf<"start-attempt">,
): CommandOf<"start-attempt"> {
  const wakes = command.later?.how === "wake" && command.later.after === attempt;
  return wakes && ending?.outcome === "parked" && start?.asked
    ? { ...command, later: start.asked, deadline: start.deadline }
    : command;
}
