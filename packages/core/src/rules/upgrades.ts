import type { CommandOf } from "../commands.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { RunState } from "../state.ts";
import { commandOn } from "./command-on.ts";
import type { Draft } from "./draft.ts";
import { rewind } from "./rewinds.ts";
import { endedForGoodRefusal } from "./start-attempt.ts";

export function upgrade(draft: Draft, { of, changes }: CommandOf<"upgrade">): Refusal | undefined {
  const refusal = upgradeRefusal(draft.state);
  if (refusal) return refusal;
  if (draft.state.attempt !== of)
    return refuse(
      "taken",
      `${draft.state.ref} went on meanwhile. Run \`${commandOn(draft.state, ["upgrade", draft.state.ref])}\` again.`,
    );
  for (const change of changes) {
    if (change.type === "rewound") rewind(draft, change);
    else draft.add(change);
  }
  return undefined;
}

export function upgradeRefusal(state: RunState): Refusal | undefined {
  const { ref } = state;
  if (!state.ending) {
    return refuse(
      "taken",
      `${ref} is running, on the code that it started with. Upgrade it once it has parked or ended.`,
    );
  }
  return endedForGoodRefusal(state);
}
