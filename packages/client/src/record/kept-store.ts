import type { Store, StoreProvider } from "@awf/core";
import { Connections } from "../liveness/connections.ts";

/** A store that one call may use until it releases it. */
export interface Loan {
  readonly store: Store;
  release(): Promise<void>;
}

/** A configured store, or the run root of a SQLite record. */
type Source = StoreProvider | string;

interface Opened {
  readonly source: Source;
  readonly opening: Promise<Store>;
  loans: number;
}

/** Keeps a client's store open between calls, and opens it again if it was replaced meanwhile. */
export class KeptStore {
  /** The client's connections to the record's live attempts. */
  readonly connections: Connections = new Connections();
  #kept: Opened | undefined;
  #closed = false;

  /** Rejects as `open` does. */
  async borrow(source: Source, open: () => Promise<Store>): Promise<Loan> {
    const earlier = this.#kept;
    const opened = earlier?.source === source ? earlier : { source, opening: open(), loans: 0 };
    if (!this.#closed) this.#kept = opened;
    opened.loans += 1;
    const release = () => {
      opened.loans -= 1;
      return this.#closeIfUnused(opened);
    };

    let usable = false;
    try {
      if (earlier && earlier !== opened) await this.#closeIfUnused(earlier);
      const store = await opened.opening;
      usable = opened !== earlier || (await isCurrent(store, open));
      if (usable) return { store, release };
    } finally {
      if (!usable) {
        if (this.#kept === opened) this.#kept = undefined;
        await release();
      }
    }
    return this.borrow(source, open);
  }

  /** A store that is still on loan is closed when it is released. */
  async close(): Promise<void> {
    const kept = this.#kept;
    this.#closed = true;
    this.connections.close();
    this.#kept = undefined;
    if (kept) await this.#closeIfUnused(kept);
  }

  async #closeIfUnused(opened: Opened): Promise<void> {
    if (opened.loans > 0 || opened === this.#kept) return;
    const store = await opened.opening.catch(() => undefined);
    await store?.close();
  }
}

/** False once the record has been deleted or replaced. Rejects if its server cannot be reached. */
async function isCurrent(store: Store, open: () => Promise<Store>): Promise<boolean> {
  if (!store.leases) {
    return store.head().then(
      () => true,
      () => false,
    );
  }
  // If the record was replaced, a database connection would read the new one under the old id.
  const fresh = await open();
  await fresh.close();
  return fresh.id === store.id;
}
