import { AsyncLocalStorage, createHook } from "node:async_hooks";

interface Handle {
  hasRef(): boolean;
  /** True for a timer that has fired or was cleared. */
  readonly _destroyed?: boolean;
}

const owner = new AsyncLocalStorage<Set<Handle>>();
let watched = 0;

const hook = createHook({
  init(_id, type, _trigger, resource) {
    if (type === "PROMISE" || type === "Immediate" || !("hasRef" in resource)) return;
    owner.getStore()?.add(resource as Handle);
  },
});

/** The real timers, processes and sockets that one test's code has open. */
export class RealWork {
  readonly #handles = new Set<Handle>();

  /** Tracks the handles that `code` opens, until its promise settles. */
  async watch<Value>(code: () => Promise<Value>): Promise<Value> {
    if (watched++ === 0) hook.enable();
    try {
      return await owner.run(this.#handles, code);
    } finally {
      if (--watched === 0) hook.disable();
    }
  }

  /** Runs `code` without tracking the handles that it opens. */
  ignore<Value>(code: () => Value): Value {
    return owner.run(new Set(), code);
  }

  get pending(): boolean {
    for (const handle of this.#handles) if (handle._destroyed) this.#handles.delete(handle);
    // Requests, such as a file read, are counted for all tests at once. They are too short to
    // matter.
    const requests = process.getActiveResourcesInfo().some((kind) => kind.includes("Req"));
    return requests || [...this.#handles].some((handle) => handle.hasRef());
  }
}
