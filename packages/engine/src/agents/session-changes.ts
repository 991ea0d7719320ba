import { AwfError, NO_USAGE, type SessionChange } from "@awf/core";
import { checkOptions, misuse } from "../misuse.ts";
import type { Scope } from "../scopes/scope.ts";
import { linkedTo, OVER } from "../scopes/signals.ts";
import { unlessMoved } from "./lost-session.ts";
import { agentIn, type Seat } from "./seat.ts";
import { Claim } from "./slots.ts";
import type { TurnQueue } from "./turn-queue.ts";

type Changed = Partial<Pick<SessionChange, "session" | "usage">>;

export function set(
  seat: Seat,
  queue: TurnQueue,
  scope: Scope,
  to: { model?: string; effort?: string },
): Promise<void> {
  checkOptions(`${seat.key}.set`, to, ["model", "effort"]);
  return change(
    seat,
    queue,
    scope,
    "set",
    async () => ({}),
    async () => {
      await restoreSwitch(seat);
      await seat.driver.set(to);
    },
  );
}

/** Does again a `set` that was made in a finished stage, step or batch, which no replay reaches. */
export async function restoreSwitch({ key, driver, ledger, replay, closed }: Seat): Promise<void> {
  const last = replay.journal.switchOf(key);
  if (!last || last.runtime.harness !== driver.runtime.harness || !replay.skips(last.step)) return;
  const { model = driver.runtime.model, effort = driver.runtime.effort } = last.runtime;
  if (model === driver.runtime.model && effort === driver.runtime.effort) return;
  await driver.set({ model, effort });
  if (!closed.aborted)
    await ledger.write({ type: "open-agent", agent: key, runtime: driver.runtime });
}

export function compact(
  seat: Seat,
  queue: TurnQueue,
  scope: Scope,
  options: { prompt?: string },
): Promise<void> {
  const { key, driver, ledger } = seat;
  checkOptions(`${key}.compact`, options, ["prompt"]);
  return change(seat, queue, scope, "compact", async (signal) => {
    const { heard, session: resume } = agentIn(ledger.state, key);
    const session = await (driver.headlessSession ?? driver.session)
      .call(driver, heard ? resume : undefined, signal)
      .catch((error) => unlessMoved(seat, error));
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
      if ("reason" in event.ending) reason = event.ending.reason;
    }
    if (changed) return { ...changed, session: session.ref };
    throw scope.end ?? new AwfError("harness-failed", `${key} could not be compacted: ${reason}`);
  });
}

/** Gives `copy` the conversation that `original` has when this comes up in its queue. */
export function copySession(
  original: Seat,
  queue: TurnQueue,
  scope: Scope,
  copy: Seat,
): Promise<void> {
  const copyIt = async (signal: AbortSignal): Promise<Changed> => {
    const { heard, session } = agentIn(original.ledger.state, original.key);
    // The copy is made from what the harness has saved, and it saves all as it exits.
    await original.driver.release();
    return {
      session:
        heard && session ? await copy.driver.fork?.(session, signal, original.key) : undefined,
    };
  };
  return change(copy, queue, scope, "fork", copyIt, async () => {
    await restoreSwitch(original);
    const { model, effort } = original.driver.runtime;
    const own = copy.driver.runtime;
    if (model !== own.model || effort !== own.effort) await copy.driver.set({ model, effort });
  });
}

/** `configure` is the part that lives in this process, so even a replay does it. */
async function change(
  { key: agent, ledger, replay, driver, activity, slots, closed }: Seat,
  queue: TurnQueue,
  scope: Scope,
  how: SessionChange["how"],
  work: (signal: AbortSignal) => Promise<Changed>,
  configure?: () => Promise<void>,
): Promise<void> {
  const step = scope.branch.nextStep(how, agent);
  if (replay.recall(scope.branch, step)) {
    if (!configure) return;
    await activity.during("work", configure);
    await ledger.write({ type: "open-agent", agent, runtime: driver.runtime });
    return;
  }
  const apply = async (): Promise<void> => {
    const over = linkedTo(scope.signal, closed);
    const claim = new Claim(slots, over.signal);
    try {
      await claim.take();
      await configure?.();
      const { session, usage = NO_USAGE } = await work(over.signal);
      await ledger.write({
        type: "session-changed",
        agent,
        step,
        how,
        runtime: driver.runtime,
        session,
        usage,
      });
    } finally {
      claim.end();
      over.abort(OVER);
    }
  };
  return queue.run({
    scope,
    work: () => activity.during("turn", apply),
    dropped(_kind, reason) {
      throw scope.end ?? misuse(`${agent}.${how} did not happen: ${reason}`);
    },
  });
}
