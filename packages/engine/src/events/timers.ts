import type { Clock, Duration } from "@awf/core";
import type { Timer } from "@awf/workflow";
import type { Parking } from "../attempt/parking.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Call } from "../replay/call.ts";
import type { Replay } from "../replay/replay.ts";
import { misuse } from "../schemas/misuse.ts";
import type { Branch } from "../scopes/branch.ts";
import type { Scope } from "../scopes/scope.ts";
import { sleepUntil } from "../scopes/signals.ts";
import { deadlineOf } from "../scopes/timeout.ts";

export interface SetTimer {
  readonly step: string;
  readonly time: number;
  /** Lower for a timer that was set earlier, in any attempt. */
  readonly order: number;
  /** The timer was cancelled, or has already fired in a `select`. */
  over: boolean;
}

const byHandle = new WeakMap<object, SetTimer>();

interface TimersDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly runScope: Scope;
  readonly parking: Pick<Parking, "waitingFor">;
}

/** `wf.timer` and `wf.sleep`, and the timers of a race. */
export class Timers {
  readonly #deps: TimersDeps;
  #newTimers = 0;

  constructor(deps: TimersDeps) {
    this.#deps = deps;
  }

  /** The timer for a duration in a race. `step` is derived from the race's id. */
  arm(branch: Branch, step: string, name: string, when: Duration): SetTimer {
    return this.#set(branch, { kind: "arm", id: step }, name, when);
  }

  timer({ branch }: Scope, name: string, when: Duration | Date): Timer {
    const set = this.#set(branch, { kind: "timer", name: checkName("wf.timer", name) }, name, when);
    const handle = {
      name,
      at: set.time,
      cancel: () => {
        if (this.#deps.runScope.innermost().isRewound) return;
        if (!set.over) this.#deps.replay.record({ type: "timer-cancelled", step: set.step });
        set.over = true;
      },
    };
    byHandle.set(handle, set);
    return handle;
  }

  async sleep(scope: Scope, name: string, until: Duration | Date): Promise<void> {
    const { clock, writer, replay, parking } = this.#deps;
    const { signal } = scope;
    checkName("wf.sleep", name);
    const fresh = this.#timeOf(name, until);
    return replay.durable(
      scope,
      { kind: "sleep", name },
      {
        restore: () => ({ value: undefined }),
        async work(step, unfinished) {
          const time = unfinished?.time ?? fresh;
          if (!unfinished) writer.submitInBackground({ type: "timer-set", step, name, time });
          // A wake may find several sleeps overdue. Going through the clock makes them end in
          // order.
          if (unfinished || time > clock.now())
            await parking.waitingFor(
              `the timer ${name}`,
              undefined,
              sleepUntil(clock, time, signal),
            );
          signal.throwIfAborted();
          await writer.submitOrThrow({ type: "step-ended", step });
        },
      },
    );
  }

  /** Returns the recorded timer, or else sets a new one for `when`. */
  #set(branch: Branch, call: Call<"timer" | "arm">, name: string, when: Duration | Date): SetTimer {
    const { replay, writer } = this.#deps;
    const time = this.#timeOf(name, when);
    return replay.immediate(branch, call, {
      restore: ({ id, start, time = 0, over = false }) => ({ step: id, time, order: start, over }),
      work: (step) => {
        replay.record({ type: "timer-set", step, name, time });
        return { step, time, order: writer.state.position + ++this.#newTimers, over: false };
      },
    });
  }

  #timeOf(name: string, when: Duration | Date): number {
    const time = deadlineOf(when, this.#deps.clock.now());
    if (time === undefined) throw misuse(`"${name}" needs a duration or a Date.`);
    return time;
  }
}

export function timerOf(source: object): SetTimer | undefined {
  return byHandle.get(source);
}

export function checkName(call: string, name: string): string {
  if (typeof name === "string" && name !== "") return name;
  throw misuse(`${call} takes a name first, under which it is recorded.`);
}
