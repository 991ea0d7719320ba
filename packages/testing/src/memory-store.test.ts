import { storeContract } from "@awf/core/store-contract";
import { MemoryStore } from "./memory-store.ts";

/** `MemoryStore` keeps no snapshots. Without these the contract would skip tests, which CI refuses. */
class WithSnapshots extends MemoryStore {
  #kept = new Map();

  snapshots = {
    get: async (ref) => this.#kept.get(ref),
    put: async (ref, position, bytes) => {
      if ((await this.read(ref, position - 1)).length > 0) this.#kept.set(ref, bytes);
    },
  };

  async remove(ref, position) {
    const removed = await super.remove(ref, position);
    if (removed) this.#kept.delete(ref);
    return removed;
  }
}

storeContract("MemoryStore", () => new WithSnapshots());
