import { messageOf, type RunState, type Scheduler, type Store } from "@awf/core";
import { holdOf, ignoreCodes } from "@awf/core/internal";
import { watchStamps } from "../project/watch-stamps.ts";
import { loadRun } from "../record/load-run.ts";
import { poolOf } from "./pool.ts";

interface HeldFilesDeps {
  readonly store: Store;
  readonly scheduler: Scheduler;
  /** This worker's name. File stamps can be compared only on the machine that took them. */
  readonly name: string;
  warn(message: string): void;
}

interface Watch {
  /** Identifies the hold. The next hold has new stamps, even if no attempt came in between. */
  readonly hold: string;
  stop(): Promise<void>;
}

/** Watches the files of runs that were held on this worker, and wakes a run when they change. */
export class HeldFiles {
  readonly #deps: HeldFilesDeps;
  readonly #watches = new Map<string, Watch>();
  #closed = false;

  constructor(deps: HeldFilesDeps) {
    this.#deps = deps;
  }

  /**
   * Watches the runs held before this worker started, since a deploy usually restarts the worker.
   */
  async followEarlierHolds(): Promise<void> {
    const { store } = this.#deps;
    for (const { ref, held, remote } of await store.runs({ status: "parked" })) {
      if (!held || !remote) continue;
      const run = await loadRun(store, ref).catch(ignoreCodes("unsupported-version"));
      if (run) this.follow(run.state);
    }
  }

  /** Starts or stops the run's watch, as its state now calls for. */
  follow(state: RunState): void {
    const { ref, attempt, lastHold } = state;
    const hold = `${attempt} ${lastHold?.tries}`;
    const heldHere = holdOf(state) && lastHold?.worker === this.#deps.name;
    const files = heldHere && !this.#closed ? lastHold?.files : undefined;
    if (files && this.#watches.get(ref)?.hold === hold) return;
    void this.#stop(ref);
    if (!files) return;

    // If watching fails, the run is still tried again after its backoff.
    const failed = (error: unknown) =>
      this.#deps.warn(`An edit of ${ref}'s files may go unnoticed: ${messageOf(error)}`);
    const changed = () => void this.#tryAgain(ref, hold).catch(failed);
    const watching = watchStamps(files, { changed, failed }).catch(failed);
    this.#watches.set(ref, { hold, stop: async () => (await watching)?.() });
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#watches.keys()].map((ref) => this.#stop(ref)));
  }

  async #tryAgain(ref: string, hold: string): Promise<void> {
    const { store, scheduler } = this.#deps;
    const run = await loadRun(store, ref);
    // Another worker may have taken the run since, or a person cancelled it.
    this.follow(run.state);
    if (this.#watches.get(ref)?.hold !== hold) return;
    await run.submit({ type: "files-changed", of: run.state.attempt });
    // The run is due now, so `deliverMissedWakes` signals it again if this fails.
    await scheduler.wake(poolOf(store), ref).catch(() => undefined);
  }

  async #stop(ref: string): Promise<void> {
    const watch = this.#watches.get(ref);
    this.#watches.delete(ref);
    await watch?.stop();
  }
}
