import type { Duration } from "@awf/core";
import type { Timer } from "@awf/workflow";
import type { AttemptParts } from "../attempt-parts.ts";
import { misuse } from "../misuse.ts";
import type { Branch } from "../scopes/branch.ts";
import type { Scope } from "../scopes/scope.ts";
import { sleepUntil } from "../scopes/signals.ts";
import { deadlineOf } from "../scopes/timeout.ts";

export interface SetTimer {
  readonly step: string;
  readonly time: number;
  /** It was cancelled, or `select` is done with it. */
  over: boolean;
}

const behind = new WeakMap<object, SetTimer>();

/** The recorded time of `step`, which is `when` from now if this is the first attempt to ask. */
export function setTimer(
  { clock, ledger, replay }: AttemptParts,
  branch: Branch,
  step: string,
  name: string,
  when: Duration | Date,
): SetTimer {
  const time = deadlineOf(when, clock.now());
  if (time === undefined) throw misuse(`"${name}" needs a duration or a Date.`);
  const recorded = replay.recall(branch, step);
  if (recorded) return { step, time: Number(recorded.value), over: recorded.over ?? false };
  ledger.note({ type: "timer-set", step, name, time });
  return { step, time, over: false };
}

export function timer(
  parts: AttemptParts,
  { branch }: Scope,
  name: string,
  when: Duration | Date,
): Timer {
  const set = setTimer(
    parts,
    branch,
    branch.nextStep("timer", checkName("wf.timer", name)),
    name,
    when,
  );
  const handle = {
    name,
    at: set.time,
    cancel() {
      if (!set.over) parts.ledger.note({ type: "timer-cancelled", step: set.step });
      set.over = true;
    },
  };
  behind.set(handle, set);
  return handle;
}

export function timerBehind(source: object): SetTimer | undefined {
  return behind.get(source);
}

export async function sleep(
  parts: AttemptParts,
  scope: Scope,
  name: string,
  until: Duration | Date,
): Promise<void> {
  const { clock, suspension } = parts;
  const { branch, signal } = scope;
  const { time } = setTimer(
    parts,
    branch,
    branch.nextStep("sleep", checkName("wf.sleep", name)),
    name,
    until,
  );
  if (time > (branch.cancelledAt ?? Infinity)) await parts.replay.unlessCancelledAgain(scope);
  if (time > clock.now())
    await suspension.waitingFor(`the timer ${name}`, undefined, sleepUntil(clock, time, signal));
  signal.throwIfAborted();
}

export function checkName(call: string, name: string): string {
  if (typeof name === "string" && name !== "") return name;
  throw misuse(`${call} takes a name first, under which it is recorded.`);
}
