import { resolve } from "node:path";
import type { RecordOptions } from "@awf/client";
import { tellService, withRecord } from "@awf/client/internal";
import { AwfError } from "@awf/core";
import { updateNote } from "@awf/core/internal";
import {
  type FoundAt,
  keyOf,
  projectOf,
  readSchedules,
  type Schedule,
  type Slot,
} from "./schedule.ts";
import { latestSlot, slotAfter, type Timing } from "./slots.ts";

/** What `awf schedule list --json` prints of a schedule. */
export interface ScheduleListing extends Timing {
  readonly name: string;
  readonly workflow: string;
  readonly file: string;
  readonly args: Schedule["run"]["args"];
  /** The next slot to start. It is in the past if nothing has been starting schedules. */
  readonly nextAt?: number;
  /** The latest slots, oldest first. */
  readonly slots: readonly Pick<Slot, "at" | "outcome" | "ref" | "why">[];
}

export function listSchedules(place: RecordOptions): Promise<ScheduleListing[]> {
  return withRecord(place, async (record) => {
    const store = await record.open();
    const found = { runRoot: record.name, checkout: record.configured?.project };
    return store ? (await readSchedules(store)).map((each) => listingOf(each, found)) : [];
  });
}

export function listingOf(schedule: Schedule, found: FoundAt): ScheduleListing {
  const { name, workflow, cron, tz, slots, addedAt } = schedule;
  const after = slots.at(-1)?.at ?? addedAt;
  return {
    ...{ name, workflow, cron, tz },
    file: resolve(projectOf(schedule, found), schedule.file),
    args: schedule.run.args,
    nextAt: latestSlot(schedule, after, Date.now()) ?? slotAfter(schedule, after),
    slots: slots.map(({ at, outcome, ref, why }) => ({ at, outcome, ref, why })),
  };
}

/** Removes a schedule, but not its runs. Throws `no-schedule` if there is none of that name. */
export function removeSchedule(place: RecordOptions, name: string): Promise<void> {
  return withRecord(place, async (record) => {
    const store = await record.open();
    const schedules = store ? await readSchedules(store) : [];
    const schedule = schedules.find((each) => keyOf(each.name) === keyOf(name));
    if (!store?.notes || !schedule) {
      const names = schedules.map((each) => each.name).join(", ") || "none";
      throw new AwfError(
        "no-schedule",
        `There is no schedule ${JSON.stringify(name)} in ${record.location}. The schedules there: ${names}.`,
      );
    }
    await updateNote(store.notes, keyOf(name), () => undefined);
    // The service may now have nothing left to wait for.
    const found = { runRoot: record.name, checkout: record.configured?.project };
    await tellService({ runRoot: found.runRoot, project: projectOf(schedule, found) });
  });
}
