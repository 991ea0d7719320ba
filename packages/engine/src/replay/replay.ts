import { createHash } from "node:crypto";
import type { Clock } from "@awf/core";
import type { Timeout } from "@awf/workflow";
import type { Ledger } from "../ledger.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Branch } from "../scopes/branch.ts";
import type { Scope } from "../scopes/scope.ts";
import { unlessAborted } from "../scopes/signals.ts";
import { deadlineOf } from "../scopes/timeout.ts";
import type { Journal, Step } from "./journal.ts";

/** How long the code may take to catch up, for work that should wait for that but need not. */
const PATIENCE_MS = 2000;

export function hashOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 22);
}

/** Whether a post or an event was sent before a failure was tried again, and so may tell of it. */
export function predatesRetry(step: Readonly<Step>, branch: Branch): boolean {
  return step.attempt < branch.retriedIn;
}

/** Decides which steps are handed their recorded result, and which are done anew. */
export class Replay {
  readonly journal: Journal;
  /** The code has got as far as the record: every branch is blocked in a `wf` call. */
  readonly caughtUp: Promise<void>;
  /** The same, or a short while has passed: some branch may never call `wf` again. */
  readonly nearlyCaughtUp: Promise<void>;
  /** No step or turn is under way either, so the code can get no further without input. */
  readonly settled: Promise<void>;
  /** The workflow's own questions that this attempt's code waits for. */
  readonly claimed: Set<string> = new Set();
  /** The branches that this attempt leaves out, since their stage or step is replayed whole. */
  readonly #skipped = new Set<string>();
  readonly #ledger: Ledger;
  readonly #clock: Clock;

  constructor(
    journal: Journal,
    ledger: Ledger,
    clock: Clock,
    activity: Activity,
    ended: AbortSignal,
  ) {
    this.journal = journal;
    this.#ledger = ledger;
    this.#clock = clock;
    if (ledger.attempt === 1) {
      this.caughtUp = Promise.resolve();
      this.nearlyCaughtUp = this.caughtUp;
      this.settled = this.caughtUp;
      return;
    }
    this.caughtUp = unlessAborted(ended, activity.whenBlocked());
    this.settled = unlessAborted(ended, activity.whenIdle());
    this.nearlyCaughtUp = new Promise((resolve) => {
      const cancel = clock.at(clock.now() + PATIENCE_MS, resolve);
      void this.caughtUp.then(cancel).then(resolve);
    });
  }

  /** The step's record, if it may be replayed. If it may not, neither may what depends on it. */
  recall(branch: Branch, id: string, hash?: string): Readonly<Step> | undefined {
    branch.diverge(this.journal.floorsAt(id));
    const step = this.journal.step(id);
    if (!step || step.attempt < branch.floors.all) return undefined;

    if (step.hash !== hash)
      return this.#diverge(branch, id, "all", "its prompt or schema has changed");
    if (step.judgement && step.attempt < branch.floors.turns) {
      return this.#diverge(branch, id, "all", "work before it was tried again");
    }
    if (step.retry && !step.withScope)
      return this.#diverge(branch, id, "turns", "the run had ended on it");
    if (id.startsWith("stage:") && /^[^/]*\/$/.test(id)) this.#skipped.add(branch.path);
    else if (/(^|\/)step:[^/]*$/.test(id)) this.#skipped.add(`${id}/`);
    return step;
  }

  /** Whether a step that was recorded lies in code that this attempt does not run again. */
  skips(id: string): boolean {
    return !this.journal.step(id) || [...this.#skipped].some((path) => id.startsWith(path));
  }

  /** For a step that its scope ended last time, as it well may again. Only if not is it done anew. */
  async unlessEndedAgain(scope: Scope): Promise<void> {
    await unlessAborted(scope.signal, this.nearlyCaughtUp);
  }

  /** Before work that has no record, in an item that was cancelled before it got that far. */
  async unlessCancelledAgain(scope: Scope): Promise<void> {
    if (scope.branch.cancelledAt === undefined) return;
    await this.unlessEndedAgain(scope);
    scope.signal.throwIfAborted();
  }

  /** When a scope's `timeout` runs out. A duration counts from the first attempt that got here. */
  deadline(branch: Branch, timeout: Timeout | undefined): number | undefined {
    const fresh = deadlineOf(timeout, this.#clock.now());
    if (typeof timeout !== "string") return fresh;
    const id = branch.nextStep("deadline");
    const step = this.journal.step(id);
    if (step && !step.retry && step.attempt >= branch.floors.all) return Number(step.value);
    this.#ledger.note({ type: "step-ended", step: id, value: fresh });
    return fresh;
  }

  #diverge(branch: Branch, step: string, stale: "turns" | "all", reason: string): undefined {
    this.#ledger.note({ type: "diverged", step, stale, reason });
    branch.diverge({ all: 0, turns: 0, [stale]: this.#ledger.attempt });
  }
}
