import { setTimeout } from "node:timers/promises";
import { RecordHandle, withRecord } from "@awf/client/internal";
import { messageOf } from "@awf/core";
import { earliest } from "@awf/core/internal";
import { advanceSchedule } from "./advance.ts";
import { readSchedules } from "./schedule.ts";

/** Polling this often notices a new schedule, and keeps time after the machine has slept. */
const WATCH_MS = 1000;
/** After a record could not be read or written. */
const RETRY_MS = 30_000;

/** With neither `runRoot` nor `project`, every project is covered. */
export interface DueOptions {
  readonly runRoot?: string;
  readonly project?: string;
  /** Called when a record cannot be read. */
  warn(message: string): void;
}

/** What was done with a slot. Without `slot`, the schedule itself could not be looked at. */
export interface SlotNews {
  readonly runRoot: string;
  readonly schedule: string;
  readonly slot?: number;
  readonly outcome: "started" | "skipped" | "failed";
  readonly ref?: string;
  readonly why?: string;
}

export interface Due {
  readonly slots: readonly SlotNews[];
  /** When to call again. Absent if no schedule has a slot to come. */
  readonly nextAt?: number;
}

/** Starts the run of each schedule that is due. Loads none of the workflows here, and never rejects. */
export async function startDueSchedules({ runRoot, project, warn }: DueOptions): Promise<Due> {
  const own = { runRoot, cwd: project };
  const others = new RecordHandle(own).others.map((other) => ({ runRoot: other }));
  const results: Due[] = [];
  for (const place of [own, ...others]) {
    await withRecord(place, async (record) => {
      try {
        results.push(...(await startDueIn(record)));
      } catch (error) {
        warn(`The schedules in ${record.location} could not be read: ${messageOf(error)}`);
        results.push({ slots: [], nextAt: Date.now() + RETRY_MS });
      }
    });
  }
  return {
    slots: results.flatMap(({ slots }) => slots),
    nextAt: earliest(...results.map(({ nextAt }) => nextAt)),
  };
}

/**
 * Starts each slot when it is due, until `signal` aborts. A lasting fault is reported only once.
 */
export async function* keepStartingSchedules({
  signal,
  warn,
  ...place
}: DueOptions & { readonly signal?: AbortSignal }): AsyncIterable<SlotNews> {
  let earlier = new Set<string>();
  while (!signal?.aborted) {
    const told = new Set<string>();
    const isNew = (text: string) => told.add(text) && !earlier.has(text);
    const warnOnce = (message: string) => isNew(message) && warn(message);
    const { slots, nextAt = Infinity } = await startDueSchedules({ ...place, warn: warnOnce });
    yield* slots.filter((news) => isNew(JSON.stringify(news)));
    earlier = told;
    const waitMs = Math.max(1, Math.min(WATCH_MS, nextAt - Date.now()));
    await setTimeout(waitMs, undefined, { signal }).catch(() => undefined);
  }
}

async function startDueIn(record: RecordHandle): Promise<Due[]> {
  const store = await record.open();
  if (!store?.notes) return [];
  const runRoot = record.name;
  const found = { store, notes: store.notes, runRoot, checkout: record.configured?.project };
  const startDue = async (schedule: string): Promise<Due> => {
    try {
      const { slot, nextAt } = await advanceSchedule(found, schedule);
      if (!slot || slot.outcome === "starting") return { slots: [], nextAt };
      const { at, outcome, ref, why } = slot;
      return { slots: [{ runRoot, schedule, slot: at, outcome, ref, why }], nextAt };
    } catch (error) {
      const failed = { runRoot, schedule, outcome: "failed", why: messageOf(error) } as const;
      return { slots: [failed], nextAt: Date.now() + RETRY_MS };
    }
  };
  return Promise.all((await readSchedules(store)).map(({ name }) => startDue(name)));
}
