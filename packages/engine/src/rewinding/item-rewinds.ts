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

/** What one rewind has stopped, and must let go on. */
interface Stopped {
  readonly agents: Set<string>;
  readonly holds: { release(): void }[];
}

/** Rewinds items inside the attempt that runs them, while the other items work on. */
export class ItemRewinds {
  readonly #deps: ItemRewindsDeps;
  /** By the id of each `parallel` that has not joined. */
  readonly #lists = new Map<string, OpenList>();
  /** The rewinds that have yet to find their items, each with the moment when it will look. */
  readonly #arriving = new Map<PendingRewind, Promise<void>>();
  /** One rewind at a time is recorded and restored, since a restore takes up all that are due. */
  #recording: Promise<unknown> = Promise.resolve();

  constructor(deps: ItemRewindsDeps) {
    this.#deps = deps;
  }

  /** The items of `list` can be rewound until the result is called. */
  open(id: string, list: OpenList): () => void {
    this.#lists.set(id, list);
    return () => void this.#lists.delete(id);
  }

  /** Nothing if no rewind is on its way to an item of `list`. Ask again once it resolves. */
  arrivingAt(list: OpenList): Promise<void> | undefined {
    const isFor = ({ branches }: PendingRewind): boolean =>
      branches.some((item) => list.mayRewind(item));
    return [...this.#arriving].find(([pending]) => isFor(pending))?.[1];
  }

  /** False, with nothing touched, unless all its branches are items that can be rewound here. */
  async carryOut(pending: PendingRewind): Promise<boolean> {
    const { replay, activity, runScope, fail } = this.#deps;
    const isOfItems = pending.branches.every((path) => parseStepId(path).kind === "item");
    if (!isOfItems || replay.isPreview) return false;
    // Until the code has caught up, its lists may not be open, and some of its facts are unwritten.
    const arrived = replay.beforeInput(runScope.signal);
    this.#arriving.set(pending, arrived);
    await arrived;
    this.#arriving.delete(pending);
    if (runScope.end || replay.isHeld) return false;
    if (!pending.branches.every((item) => this.#listOf(item)?.mayRewind(item))) return false;

    const stopped: Stopped = { agents: new Set(), holds: [] };
    await activity.during("turn", () => this.#rewind(pending, stopped)).catch(fail);
    // No turn is paid for that the next rewind would cut off at once.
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
    // The old function may have been opening another, and its own turns have only now ended.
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
        const hold = queue.holdMail("its item is being done again");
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
    // It stays pending, for the next attempt.
    if (runScope.end) return;
    const rewind = this.#plan(pending);
    if (rewind) await writer.submitOrThrow({ type: "rewind-items", rewind, agents });
    for (const item of pending.branches) replay.startAgain(item);
    if (!runScope.end) await finishRestores().catch((error) => this.#notRestored(error));
  }

  /** To hold or fail the run now would cut off the other items' turns, so the next attempt does that. */
  #notRestored(error: unknown): void {
    const { writer, restart } = this.#deps;
    writer.submitInBackground({ type: "log", message: messageOf(error) });
    if ([...writer.state.worktrees.values()].some(({ restoring }) => restoring)) restart.begin();
  }

  /** Nothing if it is pending no longer, as when an earlier assumption has been overruled too. */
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
