import type { CommandOf } from "../commands.ts";
import { LIMITS } from "../limits.ts";
import { mayTakeEvents, winnerOf } from "../queries/events.ts";
import { statusOf } from "../queries/run.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { nestingProblem } from "../values/nesting.ts";
import { utf8Length } from "../values/text.ts";
import { argsRefusal } from "./args.ts";
import type { Draft } from "./draft.ts";
import { addEvent } from "./requests.ts";

const NOTHING_READY = refuse("not-yet", "Nothing is ready.");

/** Adds an event. A failed or stopped run accepts events too, since it can be continued. */
export function emit(draft: Draft, { event, launch, via }: CommandOf<"emit">): Refusal | undefined {
  const { state } = draft;
  const { ref } = state;
  const creates = state.position === 0 ? launch : undefined;
  if (state.position === 0 && !creates) return refuse("no-run", `There is no run ${ref}.`);
  const declared = Object.keys((creates ?? state.start?.launch)?.events ?? {});
  if (!declared.includes(event.name)) {
    return refuse(
      "event",
      `${ref} declares no event "${event.name}". It declares: ${declared.join(", ") || "none"}.`,
    );
  }
  const deep = nestingProblem("The event's data", event.data);
  if (deep) return refuse("event", deep);
  const badArgs = creates && argsRefusal(state, creates);
  if (badArgs) return badArgs;
  if (utf8Length(JSON.stringify(event)) > LIMITS.eventBytes) {
    return refuse(
      "too-large",
      "The event is over 256 KiB. Put its content in a file, and send the path.",
    );
  }
  if (state.eventIds.has(event.id))
    return refuse("duplicate", `${ref} already has the event ${event.id}.`);
  const status = statusOf(state);
  if (status === "completed" || status === "cancelled")
    return refuse("ended", `${ref} has ended (${status}).`);

  if (creates) draft.add({ type: "created", launch: creates });
  return addEvent(draft, event, via ?? (event.from === "test" ? "test" : "command"));
}

/**
 * One entry both takes the winning event and records the result, so a crash cannot separate them.
 */
export function race(draft: Draft, command: CommandOf<"race">): Refusal | undefined {
  const { step, contenders } = command;
  const winner = winnerOf(draft.state, contenders, draft.now);
  if (!winner) return NOTHING_READY;
  const cancels = command.cancels?.filter((turn) => turn !== winner.turn) ?? [];
  return draft.add({ type: "race-won", step, winner, ...(cancels.length > 0 && { cancels }) });
}

export function openBatch(
  draft: Draft,
  { contenders }: CommandOf<"open-batch">,
): Refusal | undefined {
  const { state } = draft;
  const winner = contenders && winnerOf(state, contenders, draft.now);
  const won = contenders?.find(({ key }) => key === winner?.key);
  const timer = won && "timer" in won ? won.timer : undefined;
  const all = mayTakeEvents(state) ? state.mailbox : [];
  const events = contenders ? (winner?.event ? [winner.event] : []) : all;
  if (events.length === 0 && timer === undefined) return NOTHING_READY;
  return draft.add({ type: "batch-opened", batch: { number: state.batches + 1, events, timer } });
}

export function acknowledge(draft: Draft): undefined {
  const { batch } = draft.state;
  if (batch) draft.add({ type: "batch-acknowledged", batch: batch.number, timer: batch.timer });
}
