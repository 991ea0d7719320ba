import type { CommandOf } from "../commands.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { RunState } from "../state.ts";
import { commandOn } from "./command-on.ts";
import type { Draft } from "./draft.ts";

export function requestRetry(
  draft: Draft,
  { position, items, message, clean, mayRepeat }: CommandOf<"request-retry">,
): Refusal | undefined {
  const { state } = draft;
  if (state.ending || position !== state.position)
    return refuse("not-yet", `${state.ref} went on meanwhile.`);
  return (
    liveRetryRefusal(state, items) ??
    draft.add({ type: "retry-requested", items, message, clean, mayRepeat })
  );
}

/** Why the live attempt cannot be asked to retry these items. */
export function liveRetryRefusal(
  state: RunState,
  items: CommandOf<"request-retry">["items"],
): Refusal | undefined {
  const { ref, attempt, retries = [] } = state;
  const follow = `\`${commandOn(state, ["logs", ref, "--follow"])}\``;
  if (state.inFormat1)
    return refuse(
      "taken",
      `An older awf is running attempt ${attempt} of ${ref}, and cannot retry an item while it runs. Follow it with ${follow}, and retry once it has parked or ended.`,
    );
  if (state.cancelRequested)
    return refuse("taken", `${ref} is being cancelled. Retry it once it has ended.`);
  if (items.length === 0)
    return refuse(
      "taken",
      `${ref} is running, and no item has failed. To redo one anyway, name it with --item. To follow the run, use ${follow}.`,
    );
  const pending = new Set(retries.flatMap((retry) => retry.items.map(({ step }) => step)));
  const again = items.filter(({ step }) => pending.has(step)).map(({ key }) => key);
  if (again.length === 0) return undefined;
  return refuse(
    "taken",
    `A retry of ${again.join(", ")} is already waiting for its turn. Follow ${ref} with ${follow}, or name other items with --item.`,
  );
}
