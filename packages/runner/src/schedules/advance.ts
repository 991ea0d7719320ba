// A slot is one time at which a schedule is due. It is claimed in the schedule's note, its run is
// started, and then it is marked as started. Starting an id is idempotent, so any process may
// finish a claim, and a kill between two of these steps loses nothing.
import { statSync } from "node:fs";
import { hostname } from "node:os";
import { resolve } from "node:path";
import { cancel } from "@awf/client";
import { isDue, locate } from "@awf/client/coordinator";
import { whereabouts } from "@awf/client/internal";
import { messageOf, type Notes, type RunState, type Store } from "@awf/core";
import { holdOf, ignoreCodes, readNote, updateNote } from "@awf/core/internal";
import { nextMove } from "./next-move.ts";
import {
  type FoundAt,
  fromNote,
  keyOf,
  lastStarted,
  projectOf,
  type Schedule,
  type Slot,
  toNote,
  withSlot,
} from "./schedule.ts";
import { slotId } from "./slots.ts";
import { startRun } from "./start-run.ts";

export interface ScheduledRecord extends FoundAt {
  readonly store: Store;
  readonly notes: Notes;
}

export interface Advanced {
  /** What this call did with a slot, if anything. */
  readonly slot?: Slot;
  readonly nextAt?: number;
}

/** Starts or skips one slot of the schedule, if one is due. */
export async function advanceSchedule(record: ScheduledRecord, name: string): Promise<Advanced> {
  const { notes } = record;
  const key = keyOf(name);
  for (;;) {
    const note = await readNote(notes, key);
    if (!note) return {};
    const stored = fromNote(note.value);
    const schedule = await withFoundRun(record.store, stored);
    const save = (changed: Schedule) => notes.put(key, toNote(changed), note.version);
    if (schedule !== stored) {
      await save(schedule);
      continue;
    }

    const move = moveNow(record, schedule);
    if (move.kind === "wait") return { nextAt: move.until };
    const slot =
      move.kind === "finish" ? move.slot : await claimOrSkip(record, schedule, move.slot);
    // Record the project's current folder. Otherwise a new project in its old folder would be taken
    // for the original of this record.
    const project = slot.outcome === "skipped" ? schedule.project : projectOf(schedule, record);
    const claimed = withSlot({ ...withClaimFailed(schedule), project }, slot);
    if (move.kind === "claim" && !(await save(claimed))) continue;

    const done = slot.outcome === "skipped" ? slot : await startSlot(record, schedule, slot);
    const after = await readNote(notes, key);
    const next = after && moveNow(record, fromNote(after.value));
    return { slot: done, nextAt: next && (next.kind === "wait" ? next.until : Date.now()) };
  }
}

function moveNow(record: FoundAt, schedule: Schedule) {
  const file = resolve(projectOf(schedule, record), schedule.file);
  const editedAt = statSync(file, { throwIfNoEntry: false })?.ctimeMs;
  return nextMove(schedule, { now: Date.now(), host: hostname(), editedAt });
}

/**
 * Marks the latest slot as started if its run exists. The process may have died before marking it.
 */
async function withFoundRun(store: Store, schedule: Schedule): Promise<Schedule> {
  const last = schedule.slots.at(-1);
  if (last?.outcome !== "starting" && last?.outcome !== "failed") return schedule;
  const [run] = await store.runs({ id: slotId(schedule.name, last.at) });
  return run ? withSlot(schedule, { at: last.at, outcome: "started", ref: run.ref }) : schedule;
}

/** Marks an unfinished claim as failed, for when a new claim replaces it. */
function withClaimFailed(schedule: Schedule): Schedule {
  const last = schedule.slots.at(-1);
  if (last?.outcome !== "starting") return schedule;
  const why = "The process that was starting it ended, and a later slot was due by the next tick.";
  return withSlot(schedule, { at: last.at, outcome: "failed", why });
}

async function claimOrSkip(
  { runRoot, checkout }: FoundAt,
  schedule: Schedule,
  { at, failures }: Pick<Slot, "at" | "failures">,
): Promise<Slot> {
  const original = originalOf(schedule, { runRoot, checkout });
  if (original !== undefined) {
    const why = `This record is a copy of the one in ${original}, where the schedule runs. To run it here too, remove it here and add it again.`;
    return { at, outcome: "skipped", why };
  }
  const run = lastStarted(schedule)?.ref;
  const place = { runRoot, cwd: checkout };
  const unlessGone = ignoreCodes("no-run", "ended");
  const last = run ? (await locate({ run, ...place }).catch(unlessGone))?.state : undefined;
  if (last && stillWorks(last)) return { at, outcome: "skipped", why: `${run} was still working.` };
  // A held run that never started counts as a missed slot. If such runs were kept, they would all
  // start at once when the workflow loaded again.
  if (last?.attempt === 0 && holdOf(last))
    await cancel({ run: last.ref, ...place }).catch(unlessGone);
  return { at, outcome: "starting", triedAt: Date.now(), failures };
}

/** If this record is a copy, the original, which has the schedule too. */
function originalOf({ project, runRoot, file }: Schedule, found: FoundAt): string | undefined {
  const launch = { cwd: project, file: resolve(project, file), args: {} };
  const recorded = { ...launch, runRoot: resolve(project, runRoot) };
  return whereabouts(recorded, { ...found, ref: "" }).copyOf;
}

/**
 * Whether the run blocks the next slot. A wait for a person, an event or a timer may last days, so
 * it does not.
 */
function stillWorks(state: RunState): boolean {
  const { ending, agents } = state;
  if (!ending) return true;
  if (ending.outcome !== "parked") return isDue(state);
  if (ending.held) return false;
  return isDue(state) || [...agents.values()].some(({ operation }) => operation?.limitWait);
}

/**
 * Starts a claimed slot's run and marks the slot. Returns `undefined` if another process was first.
 */
async function startSlot(
  record: ScheduledRecord,
  schedule: Schedule,
  claim: Slot,
): Promise<Slot | undefined> {
  const { name, addedAt } = schedule;
  const { at } = claim;
  let slot: Slot;
  let isNew = true;
  try {
    const { ref, created, why } = await startRun(record, schedule, at);
    slot = { at, outcome: "started", ref, why };
    isNew = created;
  } catch (error) {
    const failure = { count: (claim.failures?.[hostname()]?.count ?? 0) + 1, at: Date.now() };
    const failures = { ...claim.failures, [hostname()]: failure };
    slot = { at, outcome: "failed", why: messageOf(error), failures };
  }

  await updateNote(record.notes, keyOf(name), (value) => {
    const latest = value === undefined ? undefined : fromNote(value);
    const marked = latest?.slots.find((each) => each.at === at)?.outcome === "started";
    return latest?.addedAt !== addedAt || marked ? value : toNote(withSlot(latest, slot));
  });
  return isNew ? slot : undefined;
}
