import type { Store } from "@awf/core";
import type { RecordHandle } from "./record.ts";

/** A death or a timeout appends nothing by itself, so a waiting reader has to look for it. */
const REPAIR_MS = 500;
/** Before the record exists, there is nothing to watch. */
const NO_RECORD_MS = 50;

export interface RecordRead {
  /** Absent while there is no record. */
  readonly store?: Store;
  /**
   * Whether to look for crashes and timeouts now. True at the first and last read, and at
   * intervals.
   */
  readonly repair: boolean;
}

/**
 * Yields each time that the record should be read: at once, whenever it may have changed, and once
 * more after `waitMs`. A change during a read yields again at once. Ends with no error when
 * `signal` aborts. With `ref`, changes to other runs may be skipped.
 */
export async function* watchRecord(
  record: RecordHandle,
  waitMs: number,
  signal?: AbortSignal,
  ref?: string,
): AsyncGenerator<RecordRead, void> {
  const end = uptimeMs() + waitMs;
  let repairAt = 0;
  let changed = false;
  let wake: (() => void) | undefined;
  let unwatch: (() => void) | undefined;
  const onChange = () => {
    changed = true;
    wake?.();
  };

  signal?.addEventListener("abort", onChange);
  try {
    while (!signal?.aborted) {
      const store = await record.open();
      const now = uptimeMs();
      const last = now >= end;
      if (!last) unwatch ??= store?.watch(onChange, ref);
      const repair = last || now >= repairAt;
      if (repair && store) repairAt = now + REPAIR_MS;
      changed = false;
      yield { store, repair };
      if (last) return;
      if (changed || signal?.aborted) continue;

      const next = Math.min(end, store ? repairAt : now + NO_RECORD_MS);
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        wake = resolve;
        timer = setTimeout(resolve, Math.max(1, next - uptimeMs()));
      });
      clearTimeout(timer);
    }
  } finally {
    unwatch?.();
    signal?.removeEventListener("abort", onChange);
  }
}

/** Not `performance.now()`, which is slow to load. */
function uptimeMs(): number {
  return process.uptime() * 1000;
}
