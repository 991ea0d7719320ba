import { isDeepStrictEqual } from "node:util";
import { AwfError, type Entry, RunRecord } from "@awf/core";
import {
  type Adoption,
  describeStep,
  droppedPrompts,
  isOpenWait,
  isSection,
  type Pairing,
  pairTurns,
  parseStepId,
  StepIndex,
  upgradeRefusal,
} from "@awf/core/internal";
import { explain, type WayOut, wayOutOf } from "../replay/mismatch.ts";
import { type ListedStep, listSteps, type RecordRead, readRecord } from "./read-record.ts";
import { findRepeat } from "./repeats.ts";
import { type PreviewOptions, type ReplayedCopy, replayCopy } from "./replay-copy.ts";

/**
 * Pairing a turn changes the values that later prompts are built from, so pairing may take a few
 * rounds.
 */
const MOST_ROUNDS = 8;

export interface UpgradePreview {
  /** The turns and questions that keep their recorded answer, although their text has changed. */
  readonly reworded: readonly ListedStep[];
  /**
   * The reworded steps at the end of the record, whose new text may really belong to an added turn.
   * Absent if there are none.
   */
  readonly unsure?: readonly ListedStep[];
  readonly moved: readonly ListedStep[];
  readonly dropped: readonly ListedStep[];
  /** The added steps, which run in the next attempt. */
  readonly added: readonly ListedStep[];
  /** The results of the added steps are unknown, so the code after them may do other things. */
  readonly partial: boolean;
}

interface Upgrade {
  readonly preview: UpgradePreview;
  readonly changes: readonly Adoption[];
}

/** What `upgradeRun` would do. Changes nothing, and throws `changed` if it would be refused. */
export async function previewUpgrade(options: PreviewOptions): Promise<UpgradePreview> {
  return (await planUpgrade(options, await readRecord(options))).preview;
}

/**
 * Makes the run adopt the new code. A held run is then due to wake, as is a parked run with added
 * steps.
 */
export async function upgradeRun(options: PreviewOptions): Promise<UpgradePreview> {
  const { store, clock } = options;
  const read = await readRecord(options);
  const { preview, changes } = await planUpgrade(options, read);
  const record = new RunRecord(store, read.state.ref, () => clock.now(), read.state);
  const { refusal } = await record.submit({ type: "upgrade", of: read.state.attempt, changes });
  if (refusal) throw new AwfError(refusal.code, refusal.error);
  return preview;
}

async function planUpgrade(options: PreviewOptions, record: RecordRead): Promise<Upgrade> {
  const { state } = record;
  const { clock } = options;
  if (state.position === 0) throw new AwfError("no-run", `There is no run ${state.ref}.`);
  const refusal = upgradeRefusal(state);
  if (refusal) throw new AwfError(refusal.code, refusal.error);

  const replayAs = (renamed: Pairing["renamed"], exploring: boolean): Promise<ReplayedCopy> => {
    const entries = asDue(record, renamed, clock.now());
    return replayCopy(
      options,
      { entries, state },
      { how: "wake", after: state.attempt },
      exploring,
    );
  };
  const renamed = await pair(record, (tried) => replayAs(tried, true));
  const { written, added, unstarted, moved, asked, mismatch } = await replayAs(renamed, false);
  const steps = StepIndex.of(asDue(record, renamed, clock.now()));
  // The code may throw only because it was given a placeholder for an added step's result.
  if (mismatch && !(mismatch.kind === "threw" && added.length > 0))
    throw refused(state.ref, explain(steps, mismatch), wayOutOf(mismatch));

  const adoptions = written.flatMap((entry) => adoptionIn(entry) ?? []);
  const kept = adoptions.filter((entry) => entry.type === "step-kept");
  const dropped = adoptions.flatMap((entry) => (entry.type === "rewound" ? entry.steps : []));
  const after = StepIndex.of([...asDue(record, renamed, clock.now()), ...written]);
  const addsSection = (id: string): boolean => isSection(parseStepId(id).kind);
  const suspects = added.filter((id) => !(addsSection(id) && unstarted.includes(id)));
  const repeat = findRepeat({ index: steps, ids: dropped }, { index: after, ids: suspects }, asked);
  if (repeat) {
    // If the dropped step is the last in the record, the section after it looks added even if it is
    // not.
    const orWait = addsSection(repeat.added)
      ? " If the code had it before and the run has yet to start it, make the removal once it has started."
      : "";
    const why = `The pairing is ambiguous: the code drops the finished ${describeStep(steps, repeat.dropped)} and adds ${describeStep(after, repeat.added)}, which may do the same work again. If it is other work, upgrade once for the removal and once for the addition.${orWait}`;
    throw refused(state.ref, why, { how: "continue" });
  }
  // The run must be woken to find what it waits for in place of a dropped wait.
  const waitsAnew = dropped.flatMap((id) => steps.get(id) ?? []).some(isOpenWait);
  const pending = added.length > 0 || waitsAnew || state.upgradingAfter !== undefined;
  const unsure = kept.flatMap(({ step, last }) => (last ? step : []));
  const preview = {
    reworded: listSteps(
      steps,
      kept
        .flatMap(({ step, fingerprint }) => (fingerprint === undefined ? [] : step))
        .sort((a, b) => (steps.get(a)?.start ?? 0) - (steps.get(b)?.start ?? 0)),
    ),
    ...(unsure.length > 0 && { unsure: listSteps(steps, unsure) }),
    moved: listSteps(steps, moved),
    dropped: listSteps(steps, dropped),
    added: listSteps(after, added),
    partial: added.length > 0,
  };
  const paired = Object.keys(renamed).length > 0 ? renamed : undefined;
  // A replay with placeholder results drops nothing. The attempt that runs the added steps decides
  // what to drop.
  const changes: Adoption[] = pending
    ? [{ type: "upgraded", renamed: paired, pending }]
    : [{ type: "upgraded", renamed: paired }, ...adoptions];
  return { preview, changes };
}

/**
 * Pairs the recorded turns with the code's turns, and replays with that pairing, until the pairing
 * stops changing.
 */
async function pair(
  { entries, state, steps }: RecordRead,
  explore: (renamed: Pairing["renamed"]) => Promise<ReplayedCopy>,
): Promise<Pairing["renamed"]> {
  const dropped = droppedPrompts(entries);
  let renamed: Pairing["renamed"] = {};
  let unsure: readonly string[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const pairing = pairTurns(steps, (await explore(renamed)).asked, dropped);
    const stable = isDeepStrictEqual(pairing.renamed, renamed);
    if (stable && pairing.ambiguous.length === 0) return renamed;
    ({ renamed } = pairing);
    unsure = stable ? pairing.ambiguous : Object.keys(renamed);
    if (stable) break;
  }
  const names = unsure.map((id) => describeStep(steps, id)).join(", ");
  const why = `The pairing is ambiguous: awf cannot tell which of today's turns is ${names}, since turns were reworded and also added or dropped. Make one of those two changes, upgrade, and then make the other.`;
  throw refused(state.ref, why, { how: "continue" });
}

/** The record as it would be if the upgrade had been requested and the run were due to wake. */
function asDue({ entries, state }: RecordRead, renamed: Pairing["renamed"], at: number): Entry[] {
  const { attempt } = state;
  const ending = { outcome: "parked", reason: "a preview", wakeAt: 0 } as const;
  return [
    ...entries,
    { type: "attempt-ended", attempt, ending, at },
    { type: "upgraded", renamed, pending: true, at },
  ].map((entry) =>
    entry.type === "submitted" ? { ...entry, later: undefined } : entry,
  ) as Entry[];
}

function adoptionIn({ at: _at, ...entry }: Entry): Adoption | undefined {
  // The next attempt makes this rewind itself, as the replay did.
  if (entry.type === "rewound" && entry.cause === "overruled") return undefined;
  return entry.type === "rewound" || entry.type === "step-kept" || entry.type === "items-listed"
    ? entry
    : undefined;
}

function refused(ref: string, why: string, way: WayOut): AwfError {
  const flags = way.how !== "continue" ? "" : way.redo ? " --redo" : "";
  const from = way.how === "continue" && way.fromStage ? ` --from-stage ${way.fromStage}` : "";
  const next = `\nPut the code back, or go on with --continue${flags}${from}, which may redo finished work: add --dry-run to see what.`;
  return new AwfError(
    "changed",
    `${ref} was not upgraded. ${why}${way.how === "continue" ? next : ""}`,
  );
}
