import { AwfError, NO_USAGE, type SessionChange } from "@awf/core";
import { isHarnessError } from "@awf/harness";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Replay } from "../replay/replay.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import { linkedTo, OVER } from "../scopes/signals.ts";
import { agentIn, type LiveAgent, runtimeOf } from "./live-agent.ts";
import type { SessionRecovery } from "./session-recovery.ts";
import type { SetupFaults } from "./setup-faults.ts";
import { SlotClaim, type Slots } from "./slots.ts";
import { checkTexts } from "./spec.ts";
import type { TurnQueue } from "./turn-queue.ts";

type Changed = Partial<Pick<SessionChange, "session" | "usage">>;

interface SessionChangesDeps {
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly activity: Activity;
  readonly slots: Slots;
  readonly recovery: SessionRecovery;
  readonly setupFaults: SetupFaults;
}

/** `agent.set`, `agent.compact`, and the copying for `agent.fork`. */
export class SessionChanges {
  readonly #deps: SessionChangesDeps;

  constructor(deps: SessionChangesDeps) {
    this.#deps = deps;
  }

  set(
    live: LiveAgent,
    queue: TurnQueue,
    scope: Scope,
    to: { model?: string; effort?: string },
  ): Promise<void> {
    checkOptions(`${live.key}.set`, to, ["model", "effort"]);
    checkTexts(`${live.key}.set`, to);
    if (live.runtimes.isList) {
      throw misuse(
        `${live.key} has a list of runtimes, and a model or an effort suits only one. Put it in that entry of the list.`,
      );
    }
    return this.#change(
      live,
      queue,
      scope,
      "set",
      async () => ({}),
      async () => {
        await this.#deps.recovery.restoreSwitch(live);
        await live.driver.set(to);
      },
    );
  }

  compact(
    live: LiveAgent,
    queue: TurnQueue,
    scope: Scope,
    options: { prompt?: string },
  ): Promise<void> {
    const { writer, setupFaults } = this.#deps;
    const { key } = live;
    checkOptions(`${key}.compact`, options, ["prompt"]);
    checkTexts(`${key}.compact`, options);
    return this.#change(live, queue, scope, "compact", async (signal) => {
      const { driver } = live;
      const { heard, session: resume } = agentIn(writer.state, key);
      const session = await (driver.headlessSession ?? driver.session)
        .call(driver, heard ? resume : undefined, signal)
        .catch((error) => this.#deps.recovery.unlessGivenUp(live, error));
      if (!session) return {};
      if (!session.compact || !heard) {
        await driver.release();
        if (session.compact) return {};
        throw misuse(
          `${driver.runtime.harness} cannot compact a session. Open another agent, with a summary.`,
        );
      }
      let changed: Changed | undefined;
      let reason = "it was interrupted";
      for await (const event of session.compact(options.prompt, signal)) {
        if (event.kind !== "ending") continue;
        if (event.ending.kind === "completed") changed = { usage: event.usage };
        if (event.ending.kind === "failed") setupFaults.stopIfAtFault(live, event.ending, true);
        if ("reason" in event.ending) reason = event.ending.reason;
      }
      if (changed) return { ...changed, session: session.ref };
      throw scope.end ?? new AwfError("harness-failed", `${key} could not be compacted: ${reason}`);
    });
  }

  /** Gives `copy` the conversation that `original` has once its earlier jobs are done. */
  copy(original: LiveAgent, queue: TurnQueue, scope: Scope, copy: LiveAgent): Promise<void> {
    const copyIt = async (signal: AbortSignal): Promise<Changed> => {
      const { heard, session } = agentIn(this.#deps.writer.state, original.key);
      // The fork is made from the harness's saved session, which is complete only once the harness
      // has exited.
      await original.driver.release();
      const forked =
        heard && session
          ? await copy.driver
              .fork?.(session, signal, original.key)
              .catch((error) => this.#deps.recovery.unlessGivenUp(original, error))
          : undefined;
      await this.#deps.recovery.inheritLoss(original, copy);
      return { session: forked };
    };
    return this.#change(copy, queue, scope, "fork", copyIt, async () => {
      await this.#deps.recovery.restoreSwitch(original);
      const { model, effort } = original.driver.runtime;
      const own = copy.driver.runtime;
      if (model !== own.model || effort !== own.effort) await copy.driver.set({ model, effort });
    });
  }

  /**
   * `configure` is the part of the change that lives only in this process, so a replay repeats it.
   */
  async #change(
    live: LiveAgent,
    queue: TurnQueue,
    scope: Scope,
    how: SessionChange["how"],
    work: (signal: AbortSignal) => Promise<Changed>,
    configure?: () => Promise<void>,
  ): Promise<void> {
    const { writer, replay, activity, slots, setupFaults } = this.#deps;
    const { key: agent, runtimes, closed } = live;
    const apply = async (step: string): Promise<void> => {
      const over = linkedTo(scope.signal, closed);
      const claim = new SlotClaim(slots, over.signal);
      try {
        await claim.take();
        await configure?.();
        const { session, usage = NO_USAGE } = await work(over.signal);
        await writer.submitOrThrow({
          type: "session-changed",
          agent,
          step,
          how,
          runtime: runtimeOf(runtimes.current),
          session,
          usage,
        });
      } catch (error) {
        if (!isHarnessError(error)) throw error;
        setupFaults.stopIfAtFault(live, error.failure, false);
        throw scope.end ?? error;
      } finally {
        claim.end();
        over.abort(OVER);
      }
    };
    return replay.durable(
      scope,
      { kind: how, name: agent, reach: { kind: "undoable", folder: queue.cwd } },
      {
        async restore() {
          if (configure && !closed.aborted) {
            await activity.during("work", configure);
            await writer.submitOrThrow({
              type: "open-agent",
              agent,
              runtime: runtimeOf(runtimes.current),
            });
          }
          return { value: undefined };
        },
        async work(step) {
          queue.checkOpen();
          return queue.run({
            scope,
            work: () => activity.during("turn", () => apply(step)),
            dropped(_kind, reason) {
              throw scope.end ?? misuse(`${agent}.${how} did not happen: ${reason}`);
            },
          });
        },
      },
    );
  }
}
