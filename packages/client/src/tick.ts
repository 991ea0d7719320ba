import { setTimeout } from "node:timers/promises";
import { messageOf } from "@awf/core";
import { loadRun } from "./load-run.ts";
import { RecordHandle, type RecordOptions, withRecord } from "./record.ts";
import { repairRuns } from "./repair.ts";
import { otherHome, wakeIfDue } from "./wake.ts";

/** Short, and against the wall clock, so that neither a long wait nor a sleeping machine drifts. */
const WATCH_MS = 1000;
/** After a failure, so that a file in the middle of an edit does not use up a run's tries. */
const RETRY_MS = 30_000;
/** How many attempts may be starting at once. */
const LANES = 4;

/** A run that was due. Without `ref`, a record that could not be read. */
export interface Ticked {
  readonly runRoot: string;
  readonly ref?: string;
  readonly outcome: "woken" | "failed";
  readonly why?: string;
}

/** Wakes each run that is due: in the record that is named, or else in every project. */
export function tick(options: RecordOptions = {}): Promise<Ticked[]> {
  return tickExcept(options, new Map());
}

/** Ticks every second. Ends only when `signal` aborts. */
export async function* keepTicking(
  options: RecordOptions & { readonly signal?: AbortSignal } = {},
): AsyncIterable<Ticked> {
  const { signal } = options;
  const resting = new Map<string, number>();
  while (!signal?.aborted) {
    for (const [key, until] of resting) if (until <= Date.now()) resting.delete(key);
    for (const ticked of await tickExcept(options, resting)) {
      if (ticked.outcome === "failed")
        resting.set(keyOf(ticked.runRoot, ticked.ref), Date.now() + RETRY_MS);
      yield ticked;
    }
    await setTimeout(WATCH_MS, undefined, { signal }).catch(() => undefined);
  }
}

async function tickExcept(
  options: RecordOptions,
  resting: ReadonlyMap<string, unknown>,
): Promise<Ticked[]> {
  const others = new RecordHandle(options).others.map((runRoot) => ({ runRoot }));
  const ticked: Ticked[] = [];
  for (const place of [options, ...others]) {
    await withRecord(place, async (record) => {
      const runRoot = record.name;
      if (resting.has(keyOf(runRoot))) return;
      try {
        await tickRecord(record, (ref) => resting.has(keyOf(runRoot, ref)), ticked);
      } catch (error) {
        ticked.push({ runRoot, outcome: "failed", why: messageOf(error) });
      }
    });
  }
  return ticked;
}

async function tickRecord(
  record: RecordHandle,
  rests: (ref: string) => boolean,
  ticked: Ticked[],
): Promise<void> {
  const store = await record.open();
  if (!store) return;
  await repairRuns(store);
  // Workers keep their own runs on time.
  const due = (await store.runs({ dueBy: Date.now() }))
    .filter(({ ref, remote }) => !remote && !rests(ref))
    .values();
  const lane = async () => {
    for (const { ref } of due) {
      const { state } = await loadRun(store, ref);
      if (otherHome(store, state) !== undefined) continue;
      const waking = await wakeIfDue(record, store, state);
      const { outcome } = waking;
      if (outcome !== "not-due") ticked.push({ runRoot: record.name, ...waking, outcome });
    }
  };
  await Promise.all(Array.from({ length: LANES }, lane));
}

function keyOf(runRoot: string, ref = ""): string {
  return `${runRoot}\0${ref}`;
}
