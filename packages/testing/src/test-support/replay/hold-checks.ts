// Each check gives the faults that it finds. An attempt comes as `Referee.watch` saw it.
import { Layout, parseSite } from "./sites.ts";

/** Entries that say nothing of what the code did. */
const BOOKKEEPING = [
  "attempt-started",
  "attempt-ended",
  "held",
  "agent-opened",
  "participant-connected",
  "stage-started",
  "call-started",
  "event",
];
/** An upgrade sees no further than a wait, a throw or the end of the record. */
const OUT_OF_SIGHT = /The code (waits at|threw|asks again for the old words)/;

/** Whether the attempt left the record as it found it, apart from the attempt itself. */
export function leftNoTrace({ entries }) {
  return entries.every(({ type }) => BOOKKEEPING.includes(type));
}

/** A hold needs an edit, and the held attempt does no work and takes no event past that edit. */
export function checkHeld({ entries, worked, results }, [edit, ...more], why) {
  if (!edit) return [`an unedited workflow was held: ${why}`];
  if (more.length > 0) return [];
  if (isKept(edit)) return [`a reworded prompt was not kept: ${why}`];
  const layout = new Layout(edit.original);
  const mismatches = [...results.keys()].filter((site) => parseSite(site).id === edit.id);
  const shared = layout.around(edit.id).filter(({ kind }) => kind === "parallel");
  // Another item of a `parallel` around the edit may not have reached it yet, and so goes on.
  const isPast = (site) =>
    layout.around(site).some((node) => shared.includes(node))
      ? mismatches.some((at) => layout.relation(at, site) === "after")
      : ["inside", "after"].includes(layout.relation(edit.id, site));
  const taken = entries.flatMap((entry) => {
    if (entry.type === "race-won") return /race:(n\d+)#\d+$/.exec(entry.step)[1];
    return entry.type === "batch-opened" ? layout.loop : [];
  });
  return [...worked, ...taken]
    .filter((site) => layout.node(site) && isPast(site))
    .map((site) => `a held attempt went on to ${site}`);
}

/**
 * For a wake of a run that the operator has never continued, rewound or upgraded: it does no work
 * at a point that the run has passed, and none after a result that `edit` dropped or reworded.
 */
export function checkOnlyGoesOn({ worked, results, stages, calls }, layout, edit) {
  const recorded = [...results].filter(([, { kind }]) => kind !== "log");
  const isPassed = (site) =>
    recorded.some(([at]) => layout.node(at) && layout.relation(site, at) === "after");
  const faults = worked.filter(isPassed).map((site) => `${site} ran at a point already passed`);
  if (!["drop", "reword"].includes(edit?.how) || isKept(edit)) return faults;

  const old = new Layout(edit.original);
  if (old.around(edit.id).some(({ kind }) => kind === "select")) return faults;
  const isReused = (site) =>
    [...stages, ...calls].some(([at, done]) => done && old.holds(at, site));
  const mismatches = recorded.filter(
    ([site, { cancelled }]) => edit.outdates.includes(site) && !cancelled && !isReused(site),
  );
  const isPast = (site) => mismatches.some(([at]) => old.relation(at, site) === "after");
  return [...faults, ...worked.filter(isPast).map((site) => `${site} ran past a mismatch`)];
}

/** An upgrade takes a simple edit, and a drop unless the code then waits or throws. */
export function checkUpgradeRefused([edit, ...more], why) {
  if (more.length > 0) return [];
  const takes = edit.isSimple || (edit.how === "drop" && !OUT_OF_SIGHT.test(why));
  return takes ? [`an upgrade was refused after one ${edit.how}`] : [];
}

/** After an upgrade, only what it could not see ahead may hold the run. */
export function checkHeldAfterUpgrade(edits, why) {
  const excused = OUT_OF_SIGHT.test(why) && edits.some(({ isSimple }) => !isSimple);
  return excused ? [] : [`an upgraded run was held: ${why}`];
}

function isKept({ how, original }) {
  return how === "reword" && original.keeps;
}
