import { resolve } from "node:path";
import type { NewRun } from "@awf/client/internal";
import type { Json, Store } from "@awf/core";
import type { Timing } from "./slots.ts";

const PREFIX = "schedule/";
const SLOTS_KEPT = 10;

/**
 * A schedule, as stored in a note of the record. Other versions of awf read it, so only add fields.
 */
export interface Schedule extends Timing {
  readonly name: string;
  /** The workflow's name, when the schedule was added. */
  readonly workflow: string;
  readonly addedAt: number;
  readonly project: string;
  /** Relative to the project, if it is inside it. So are `file` and the paths in `run`. */
  readonly runRoot: string;
  readonly file: string;
  readonly run: Omit<NewRun, "id">;
  readonly path: string;
  /** Names only: no value is ever stored. */
  readonly variables: readonly string[];
  /** What came of the latest slots, oldest first. */
  readonly slots: readonly Slot[];
}

export interface Slot {
  readonly at: number;
  readonly outcome: "starting" | "started" | "skipped" | "failed";
  /** With `started`. */
  readonly ref?: string;
  /** With `skipped` and `failed`, and with `started` if the workflow did not load at that time. */
  readonly why?: string;
  /** When the slot was last claimed. */
  readonly triedAt?: number;
  /** By host, since another machine may have the file that this one lacks. */
  readonly failures?: Readonly<Record<string, { readonly count: number; readonly at: number }>>;
}

/** Names that differ only in case would give ids that clash. */
export function keyOf(name: string): string {
  return PREFIX + name.toLowerCase();
}

export async function readSchedules(store: Store): Promise<Schedule[]> {
  return ((await store.notes?.list(PREFIX)) ?? []).map(({ value }) => fromNote(value));
}

export function fromNote(value: Json): Schedule {
  return value as unknown as Schedule;
}

export function toNote(schedule: Schedule): Json {
  return JSON.parse(JSON.stringify(schedule));
}

/** The latest slot that was started. */
export function lastStarted({ slots }: Pick<Schedule, "slots">): Slot | undefined {
  return slots.findLast(({ outcome }) => outcome === "started");
}

/**
 * Adds `slot`, or replaces the slot at that time. Old slots are dropped, except the last that
 * started.
 */
export function withSlot(schedule: Schedule, slot: Slot): Schedule {
  const all = [...schedule.slots.filter(({ at }) => at !== slot.at), slot];
  all.sort((a, b) => a.at - b.at);
  const last = lastStarted({ slots: all });
  const slots = all.filter((each, index) => each === last || index >= all.length - SLOTS_KEPT);
  return { ...schedule, slots };
}

/** Where a record was found. `checkout` is the project whose configuration names its store. */
export interface FoundAt {
  readonly runRoot: string;
  readonly checkout?: string;
}

/** The project's folder on this machine, today: it may have been moved along with its record. */
export function projectOf(schedule: Schedule, { runRoot, checkout }: FoundAt): string {
  if (checkout !== undefined) return checkout;
  const inside = `/${schedule.runRoot}`;
  return runRoot.endsWith(inside) ? resolve(runRoot.slice(0, -inside.length)) : schedule.project;
}
