import type { Store } from "@awf/core";
import { projectAbove } from "../project/folders.ts";
import { loadRun } from "../record/load-run.ts";
import { RecordHandle, type RecordOptions, withRecord } from "../record/record.ts";
import { tellService } from "../service/tell-service.ts";
import type { AwfCommand } from "../spawning/own-awf.ts";
import { mayHaveNotifications } from "./cursors.ts";

export interface RecordToNotify {
  readonly runRoot: string;
  /** The folder whose configuration names the targets. */
  readonly project: string;
  readonly head: number;
  /** The record is another project's: neither the one that was named, nor this folder's. */
  readonly elsewhere?: true;
}

/**
 * The records that may have notifications pending: the one that is named, or else every project's.
 * One that cannot be read is left out, for a tick to report.
 */
export async function recordsToNotify(options: RecordOptions): Promise<RecordToNotify[]> {
  const others = new RecordHandle(options).others.map((runRoot) => ({ runRoot }));
  const pendingIn = (place: RecordOptions) => withRecord(place, ifPending).catch(() => []);
  const found: RecordToNotify[] = await pendingIn(options);
  for (const place of others)
    for (const record of await pendingIn(place)) found.push({ ...record, elsewhere: true });
  return found;
}

/** Asks the service to send this record's pending notifications. Never rejects. */
export async function haveServiceNotify(record: RecordHandle, awf?: AwfCommand): Promise<void> {
  for (const { runRoot, project } of await ifPending(record).catch(() => []))
    await tellService({ runRoot, project }, { start: true, awf });
}

async function ifPending(record: RecordHandle): Promise<RecordToNotify[]> {
  const store = await record.open();
  const { runRoot, configured } = record;
  if (!store || runRoot === undefined || !(await mayHaveNotifications(store))) return [];
  const project = configured?.project ?? (await projectOf(runRoot, store));
  return project === undefined ? [] : [{ runRoot, project, head: await store.head() }];
}

async function projectOf(runRoot: string, store: Store): Promise<string | undefined> {
  const above = projectAbove(runRoot);
  if (above !== undefined) return above;
  const [newest] = await store.runs({ limit: 1 });
  return newest && (await loadRun(store, newest.ref)).state.start?.launch.cwd;
}
