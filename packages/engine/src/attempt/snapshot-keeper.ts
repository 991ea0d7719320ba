import type { Entry, RunState, Store } from "@awf/core";
import { type SnapshotMark, saveSnapshot } from "@awf/core/internal";

/** Folding fewer entries than this costs less than a snapshot does. */
const FEWEST_ENTRIES = 100;
/** A large snapshot is written less often, so that writing it costs each entry about the same. */
const BYTES_PER_ENTRY = { parked: 20_000, live: 1000 };

/** Renews the run's snapshot at the moments after which another process is likely to load the run. */
export class SnapshotKeeper {
  readonly #store: Store;
  #latest: SnapshotMark;
  #saving: Promise<void> = Promise.resolve();

  constructor(store: Store, latest: SnapshotMark = { position: 0, size: 0 }) {
    this.#store = store;
    this.#latest = latest;
  }

  /** Resolves once no snapshot is being written. Never rejects. */
  get settled(): Promise<void> {
    return this.#saving;
  }

  onEntries(entries: readonly Entry[], { ref, position, ending }: RunState): void {
    const { size } = this.#latest;
    const spacing = Math.max(FEWEST_ENTRIES, size / BYTES_PER_ENTRY[ending ? "parked" : "live"]);
    if (position - this.#latest.position < spacing) return;
    if (!this.#store.snapshots || !entries.some(awaitsInput)) return;
    // Set now, so that a write which fails is not tried again at each entry.
    this.#latest = { position, size };
    this.#saving = this.#saving
      .then(async () => {
        this.#latest = await saveSnapshot(this.#store, ref);
      })
      .catch(() => undefined);
  }
}

function awaitsInput(entry: Entry): boolean {
  if (entry.type === "attempt-ended") return entry.ending.outcome === "parked";
  if (entry.type === "message") return entry.asks !== undefined && entry.participant !== undefined;
  return entry.type === "batch-acknowledged" || entry.type === "request";
}
