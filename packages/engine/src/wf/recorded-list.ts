import type { ListedItem, Step, StepOf } from "@awf/core/internal";
import type { Replay } from "../replay/replay.ts";
import type { Scope } from "../scopes/scope.ts";
import type { ItemMatches } from "./item-matching.ts";

/** What the record has of one `parallel`. */
export interface RecordedList {
  readonly before?: StepOf<"parallel">;
  readonly known: readonly StepOf<"item">[];
  /** The items that have a step or an outcome, which a changed list would lose. */
  readonly begun: ReadonlySet<Step | undefined>;
}

export function recordedList(
  before: StepOf<"parallel">,
  childrenOf: (step: Step) => Step[],
): RecordedList {
  const known = childrenOf(before).filter((step) => step.kind === "item");
  const begun = known.filter(
    (item) => (item.end !== undefined && !item.cancelled) || childrenOf(item).length > 0,
  );
  return { before, known, begun: new Set(begun) };
}

/** Compares the current list with the recorded one. Rejects if a difference holds the run. */
export async function checkList(
  replay: Replay,
  scope: Scope,
  { before, begun }: Omit<RecordedList, "known">,
  { displaced, removed }: ItemMatches,
): Promise<void> {
  // After a rewind, a list that was built from the rewound work is expected to differ.
  const wasOptional = before?.optional;
  for (const { item: step, by: asked, stays } of displaced) {
    if (begun.has(step) && !(wasOptional && stays))
      await replay.differs(scope, { kind: stays ? "reordered" : "replaced", step, asked });
  }
  const lost = removed.filter((item) => begun.has(item));
  if (!wasOptional) await replay.skipped(scope, lost);
}

export function sameList(
  before: StepOf<"parallel"> | undefined,
  listed: readonly ListedItem[],
  keyed: boolean,
): boolean {
  const { items } = before ?? {};
  if (items?.length !== listed.length || keyed !== (before?.keyed ?? false)) return false;
  return items.every(({ slot, key }, at) => slot === listed[at]?.slot && key === listed[at]?.key);
}
