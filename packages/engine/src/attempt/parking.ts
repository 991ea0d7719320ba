import type { Ending, RunState } from "@awf/core";
import { parks } from "@awf/core/internal";
import type { Agents } from "../agents/agents.ts";
import type { WatchedClock } from "../clocks/watched-clock.ts";
import type { Requests } from "../events/requests.ts";
import type { Replay } from "../replay/replay.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import type { Budget } from "./budget.ts";
import type { KeepAliveWindows } from "./keep-alive.ts";
import type { Probe } from "./probe.ts";
import type { Restart } from "./restart.ts";
import { abandonUnclaimed, type UnclaimedDeps } from "./unclaimed.ts";
import type { AttemptWriter } from "./writer.ts";

interface ParkingDeps extends UnclaimedDeps {
  readonly clock: WatchedClock;
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly activity: Activity;
  readonly runScope: Scope;
  readonly restart: Pick<Restart, "hasBegun">;
  readonly budget: Budget;
  readonly keepAlive: KeepAliveWindows;
  readonly agents: Pick<Agents, "isOpen" | "releaseAll">;
  readonly requests: Pick<Requests, "settle">;
  readonly probe?: Probe;
  /** The stage to name in the ending. */
  stage(): string | undefined;
}

/** Ends an attempt that only waits, so that a later one goes on when there is input. */
export class Parking {
  readonly #deps: ParkingDeps;
  readonly #waits = new Set<{ readonly what: string; readonly label?: string }>();
  #releasedAt = -1;

  constructor(deps: ParkingDeps) {
    this.#deps = deps;
  }

  /** If the run parks during `wait`, gives `what` or `label` as the reason. */
  async waitingFor<Value>(
    what: string,
    label: string | undefined,
    wait: Promise<Value>,
  ): Promise<Value> {
    const entry = { what, label };
    this.#waits.add(entry);
    try {
      return await wait;
    } finally {
      this.#waits.delete(entry);
    }
  }

  /** Does one thing and returns: the caller runs this again once the attempt is idle. */
  async onIdle(): Promise<void> {
    const { clock, writer, activity, runScope, budget, keepAlive, agents } = this.#deps;
    const { state } = writer;
    if (
      runScope.end ||
      state.ending ||
      this.#deps.replay.isHeld ||
      this.#deps.restart.hasBegun ||
      this.#deps.requests.settle() ||
      (await abandonUnclaimed(this.#deps)) ||
      budget.stopIfSpent()
    )
      return;
    const wakeAt = clock.next;
    if (
      !parks(state) ||
      keepAlive.agents.some((key) => agents.isOpen(key)) ||
      (wakeAt ?? Infinity) <= clock.now() ||
      this.#deps.probe?.mayPark() === false
    )
      return;

    const { position } = state;
    if (this.#releasedAt === position) {
      await writer.submit({ type: "end-attempt", ending: this.#parked(state, wakeAt), position });
    } else {
      this.#releasedAt = position;
      await activity.during("work", () => agents.releaseAll());
    }
  }

  #parked(state: RunState, wakeAt: number | undefined): Ending {
    const people = [...state.questions.values()].flatMap(({ participant, assumed }) => {
      if (participant === undefined) return [];
      return assumed ? `${participant} to confirm an assumption` : `an answer from ${participant}`;
    });
    const waits = [...this.#waits];
    const what = new Set([
      ...people,
      ...[...state.agents.values()].flatMap(({ operation }) =>
        operation?.limitWait
          ? `the usage limit of ${operation.limitWait.runtimes.join(" or ")} to reset`
          : [],
      ),
      ...waits.map((wait) => wait.label ?? wait.what),
    ]);
    const reason = `waiting for ${[...what].join(", ")}`;
    return {
      outcome: "parked",
      reason,
      stage: this.#deps.stage(),
      label: waits.at(-1)?.label,
      wakeAt,
    };
  }
}
