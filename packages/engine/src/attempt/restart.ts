import { setMaxListeners } from "node:events";
import type { RunState } from "@awf/core";
import {
  pendingOverrulings,
  planOverruling,
  planPendingRetry,
  type StepIndex,
} from "@awf/core/internal";
import type { Branch } from "../scopes/branch.ts";
import { ScopeEnd } from "../scopes/scope-end.ts";
import { OVER, unlessAborted } from "../scopes/signals.ts";
import { NeededAgents } from "./needed-agents.ts";
import type { AttemptWriter } from "./writer.ts";

interface RestartDeps {
  readonly writer: AttemptWriter;
  readonly steps: StepIndex;
  /** Must end the attempt. Nothing is under way any more. */
  onDrained(): void;
}

interface Work {
  readonly id: string;
  readonly branch: Branch;
  /** The record's position when this attempt began the work. */
  readonly position: number;
  stop?: AbortController;
  isUndone?: true;
}

const NOTICE = "Rewinding needs a new attempt, which starts once the work under way has finished.";

/**
 * Drains an attempt, so that the start of the next one can carry out the pending rewinds. No new work
 * starts, and the code is handed no more results. The work that is to be undone stops, and is left as
 * a kill would leave it. All other work finishes, and is recorded.
 */
export class Restart {
  readonly #deps: RestartDeps;
  readonly #begun = new AbortController();
  readonly #underWay = new Map<string, Work>();
  readonly #needed: NeededAgents;
  /** Callbacks that each let a paused agent go on, if it has become needed. */
  readonly #paused = new Set<() => void>();
  #seen: Pick<RunState, "assumptions" | "retries"> = {};

  constructor(deps: RestartDeps) {
    this.#deps = deps;
    this.#needed = new NeededAgents(deps.writer);
    setMaxListeners(0, this.#begun.signal);
  }

  /** Aborts when the draining begins. */
  get begun(): AbortSignal {
    return this.#begun.signal;
  }

  get hasBegun(): boolean {
    return this.#begun.signal.aborted;
  }

  /** Safe to call again. */
  begin(): void {
    if (!this.hasBegun) {
      this.#begun.abort(OVER);
      this.#deps.writer.submitInBackground({ type: "log", message: NOTICE });
    }
    this.recheck();
  }

  drained(): void {
    this.#deps.onDrained();
  }

  /**
   * Whether the agent must pause. An agent goes on if a running step, tool, hook or check needs it.
   */
  holdsBack(agent: string): boolean {
    return this.hasBegun && !this.#needed.has(agent);
  }

  /** Notes that such a function waits for the agent, until the returned function is called. */
  need(agent: string): () => void {
    const release = this.#needed.add(agent);
    this.recheck();
    return release;
  }

  /** Resolves once the draining has begun and the agent is needed, or when `signal` aborts. */
  async whenNeeded(agent: string, signal: AbortSignal): Promise<void> {
    let recheck = (): void => undefined;
    const needed = new Promise<void>((resolve) => {
      recheck = () => void (this.hasBegun && !this.holdsBack(agent) && resolve());
    });
    this.#paused.add(recheck);
    recheck();
    await unlessAborted(signal, needed);
    this.#paused.delete(recheck);
  }

  /** Counts the work of step `id` as under way, until the returned function is called. */
  track(id: string, branch: Branch): () => void {
    const work = { id, branch, position: this.#deps.writer.state.position };
    this.#underWay.set(id, work);
    return () => {
      if (this.#underWay.get(id) === work) this.#underWay.delete(id);
    };
  }

  /** Aborts if a pending rewind is to undo the work of step `id`, which is under way. */
  undoneSignal(id: string | undefined): AbortSignal | undefined {
    const work = id === undefined ? undefined : this.#underWay.get(id);
    if (!work) return undefined;
    work.stop ??= new AbortController();
    if (work.isUndone) stop(work);
    return work.stop.signal;
  }

  /** Aborts with `signal`, or with the `undoneSignal` of step `id`. */
  orUndone(signal: AbortSignal, id: string | undefined): AbortSignal {
    const undone = this.undoneSignal(id);
    if (!undone) return signal;
    const either = AbortSignal.any([signal, undone]);
    // A step may pass the signal to any number of requests.
    setMaxListeners(0, either);
    return either;
  }

  isUndone(id: string | undefined): boolean {
    return id !== undefined && this.#underWay.get(id)?.isUndone === true;
  }

  /** Call when the record has changed, because more rewinds may be pending. */
  recheck(): void {
    if (!this.hasBegun) return;
    this.#stopUndoneWork();
    for (const recheck of this.#paused) recheck();
  }

  #stopUndoneWork(): void {
    const { writer, steps } = this.#deps;
    const { state } = writer;
    const { assumptions, retries } = state;
    if (assumptions === this.#seen.assumptions && retries === this.#seen.retries) return;
    this.#seen = { assumptions, retries };

    const planned = (retries ?? [])
      .map((retry) => ({ retry, rewind: planPendingRetry(steps, state, retry) }))
      .filter(({ rewind }) => rewind.declined === undefined);
    const dropped = new Set(planned.flatMap(({ rewind }) => rewind.steps));
    const retried = planned.flatMap(({ retry }) => retry.items.map(({ step }) => pathOf(step)));
    const overruled = pendingOverrulings(state);
    const resting = new Set(overruled.flatMap((it) => planOverruling(steps, state, it).steps));
    for (const work of this.#underWay.values()) {
      const { id, branch } = work;
      const recorded = steps.get(id);
      const start = recorded?.start ?? work.position + 1;
      // A plan sees only the record, which lacks a command or a `wf.step` until that has ended.
      const isOverruled =
        recorded && !branch.inEffect
          ? resting.has(id)
          : overruled.some((it) => branch.path.startsWith(it.branch) && start > it.position);
      if (isOverruled || dropped.has(id) || retried.some((path) => branch.path.startsWith(path)))
        stop(work);
    }
  }
}

function stop(work: Work): void {
  work.isUndone = true;
  work.stop?.abort(new ScopeEnd("suspended", "this work is to be done again"));
}

/** The path of the branch in which the code of an item or a call runs. */
function pathOf(step: string): string {
  return step.endsWith("/") ? step : `${step}/`;
}
