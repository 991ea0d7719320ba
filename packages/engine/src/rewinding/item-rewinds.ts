import { messageOf, type Rewind } from "@awf/core";
import {
  parseStepId,
  planOverruling,
  planPendingRetry,
  type StepIndex,
  unconfirmed,
} from "@awf/core/internal";
import type { Agents } from "../agents/agents.ts";
import type { Restart } from "../attempt/restart.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Replay } from "../replay/replay.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import type { OpenList } from "./open-list.ts";
import { type PendingRewind, pendingRewinds } from "./pending.ts";

interface ItemRewindsDeps {
  readonly writer: AttemptWriter;
  readonly steps: StepIndex;
  readonly replay: Pick<Replay, "beforeInput" | "isHeld" | "isPreview" | "startAgain">;
  readonly activity: Activity;
  readonly runScope: Scope;
  readonly agents: Pick<Agents, "workingFor">;
  readonly restart: Pick<Restart, "begin">;
  finishRestores(): Promise<void>;
  /** Ends the attempt `failed`. */
  fail(error: unknown): void;
}

/** What one rewind has paused, and must release afterwards. */
interface Stopped {
  readonly agents: Set<string>;
  readonly holds: { release(): void }[];
}

/** Rewinds items inside the attempt that runs them, while the other items work on. */
export class ItemRewinds {
  readonly #deps: ItemRewindsDeps;
  /** The `parallel` calls that have not yet returned, by id. */
  readonly #lists = new Map<string, OpenList>();
  /** The rewinds that are waiting for replay to catch up, each with a promise for that moment. */
  readonly #arriving = new Map<PendingRewind, Promise<void>>();
  /**
   * The tail of a queue. Rewinds are recorded one at a time, because `finishRestores` does every
   * pending restore.
   */
  #recording: Promise<unknown> = Promise.resolve();

  constructor(deps: ItemRewindsDeps) {
    this.#deps = deps;
  }

  /** Lets the items of `list` be rewound, until the returned function is called. */
  open(id: string, list: OpenList): () => void {
    this.#lists.set(id, list);
    return () => void this.#lists.delete(id);
  }

  /**
   * A wait for a rewind that is about to reach an item of `list`, if there is one. Ask again once
   * it resolves.
   */
  arrivingAt(list: OpenList): Promise<void> | undefined {
    const isFor = ({ branches }: PendingRewind): boolean =>
      branches.some((item) => list.mayRewind(item));
    return [...this.#arriving].find(([pending]) => isFor(pending))?.[1];
  }

  /**
   * Rewinds in place. Returns false, having changed nothing, unless every branch of `pending` is an
   * item that can be rewound here.
   */
  async carryOut(pending: PendingRewind): Promise<boolean> {
    const { replay, activity, runScope, fail } = this.#deps;
    const isOfItems = pending.branches.every((path) => parseStepId(path).kind === "item");
    if (!isOfItems || replay.isPreview) return false;
    // Until replay has caught up, the code may not have reached its lists, and some of its entries
    // are unwritten.
    const arrived = replay.beforeInput(runScope.signal);
    this.#arriving.set(pending, arrived);
    await arrived;
    this.#arriving.delete(pending);
    if (runScope.end || replay.isHeld) return false;
    if (!pending.branches.every((item) => this.#listOf(item)?.mayRewind(item))) return false;

    const stopped: Stopped = { agents: new Set(), holds: [] };
    await activity.during("turn", () => this.#rewind(pending, stopped)).catch(fail);
    // Wait for any other rewind first, so as not to pay for a turn that it would cancel at once.
    await Promise.all(this.#arriving.values());
    for (const hold of stopped.holds) hold.release();
    return true;
  }

  async #rewind(pending: PendingRewind, stopped: Stopped): Promise<void> {
    const { writer } = this.#deps;
    const foreseen = this.#plan(pending);
    if (!foreseen) return;
    if (foreseen.declined !== undefined)
      return void (await writer.submitOrThrow({ type: "rewound", ...foreseen }));

    const { branches: items } = pending;
    const assumed = unconfirmed(writer.state).filter(({ branch }) =>
      items.some((item) => branch.startsWith(item)),
    );
    const worktrees = [...assumed, ...(foreseen.restores ?? [])].map(({ worktree }) => worktree);
    const held = items.flatMap((item) => this.#listOf(item)?.hold(item) ?? []);
    stopped.holds.push(...held);
    const stopAgents = (): Promise<unknown> => this.#stopAgents(items, worktrees, stopped);
    await Promise.all([stopAgents(), ...held.map((item) => item.stopped)]);
    // Again, because the old function may have been opening another agent, and its own turns have
    // only now ended.
    await stopAgents();

    const recorded = this.#recording.then(() => this.#record(pending, [...stopped.agents]));
    this.#recording = recorded.catch(() => undefined);
    await recorded;
  }

  /** Ends the turns that messages have started, and the commands that idle harnesses still run. */
  #stopAgents(
    items: readonly string[],
    worktrees: readonly string[],
    stopped: Stopped,
  ): Promise<unknown> {
    const { agents, activity } = this.#deps;
    return Promise.all(
      agents.workingFor(items, worktrees).map(async ({ live, queue }) => {
        const hold = queue.pauseMessages("its item is being done again");
        stopped.holds.push(hold);
        stopped.agents.add(live.key);
        await hold.idle;
        if (!live.operation && !live.closed.aborted && live.driver.runtime.resumes)
          await activity.during("work", () => live.driver.rest());
      }),
    );
  }

  async #record(pending: PendingRewind, agents: readonly string[]): Promise<void> {
    const { writer, replay, runScope, finishRestores } = this.#deps;
    await writer.settled();
    // The rewind stays pending, for the next attempt.
    if (runScope.end) return;
    const rewind = this.#plan(pending);
    if (rewind) await writer.submitOrThrow({ type: "rewind-items", rewind, agents });
    for (const item of pending.branches) replay.startAgain(item);
    if (!runScope.end) await finishRestores().catch((error) => this.#notRestored(error));
  }

  /**
   * Holding or failing the run now would cut off the other items' turns, so restart and leave that
   * to the next attempt.
   */
  #notRestored(error: unknown): void {
    const { writer, restart } = this.#deps;
    writer.submitInBackground({ type: "log", message: messageOf(error) });
    if ([...writer.state.worktrees.values()].some(({ restoring }) => restoring)) restart.begin();
  }

  /**
   * Returns nothing if the rewind is no longer pending, as when an earlier assumption has been
   * overruled too.
   */
  #plan({ id }: PendingRewind): Rewind | undefined {
    const { steps, writer } = this.#deps;
    const { state } = writer;
    const pending = pendingRewinds(state).find((it) => it.id === id);
    if (pending?.assumption) return planOverruling(steps, state, pending.assumption);
    return pending && planPendingRetry(steps, state, pending.retry, { inPlace: true });
  }

  #listOf(item: string): OpenList | undefined {
    return this.#lists.get(parseStepId(item).branch);
  }
}
