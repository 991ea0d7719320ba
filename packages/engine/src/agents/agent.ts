import { type Agent, Moment } from "@awf/workflow";
import { misuse } from "../misuse.ts";
import { checkAsk } from "../questions/ask-user.ts";
import type { Scope } from "../scopes/scope.ts";
import { type RunCall, run } from "./run.ts";
import type { Seat } from "./seat.ts";
import { compact, set } from "./session-changes.ts";
import type { TurnQueue } from "./turn-queue.ts";

export interface Seated {
  readonly seat: Seat;
  readonly queue: TurnQueue;
  /** Aborts `seat.closed`. */
  readonly closer: AbortController;
}

type Fork = (scope: Scope, spec: Parameters<Agent["fork"]>[0]) => Promise<Agent>;

/** The handle that the workflow's code holds. */
export function createAgent(seated: Seated, fork: Fork): Agent {
  const { seat, queue } = seated;
  const { key, driver, observers } = seat;
  const call = <Value>(work: (scope: Scope) => Promise<Value>): Promise<Value> => {
    const scope = seat.scope.innermost();
    return scope.call(async () => {
      if (seat.closed.aborted)
        throw misuse(`${key} can do no more: it was closed. Open another agent.`);
      return work(scope);
    });
  };

  return {
    key,
    id: key,
    run: ((options: RunCall) => call((scope) => run(seat, queue, scope, options))) as Agent["run"],
    set: (change) => call((scope) => set(seat, queue, scope, change)),
    compact: (options = {}) => call((scope) => compact(seat, queue, scope, options)),
    fork: (spec) => call((scope) => fork(scope, spec)),
    close: (reason = "closed by the workflow") =>
      seat.scope.cleanUp(() => close(seated, String(reason))),

    get ask() {
      return seat.ask;
    },
    set ask(ask) {
      seat.ask = checkAsk(seat, ask);
    },
    watch: (watcher) => observers.watch(watcher),
    hooks: {
      on(moment, hook) {
        if (moment === Moment.PERMISSION_REQUEST && !driver.traits.asksPermission) {
          throw misuse(
            `${driver.runtime.harness} never asks for permission, so this hook would never run.`,
          );
        }
        return observers.on(moment, hook);
      },
    },
  };
}

async function close({ seat, queue, closer }: Seated, reason: string): Promise<void> {
  const inToolCall = seat.operation?.toolCall !== undefined;
  if (!seat.closed.aborted) {
    closer.abort(reason);
    await seat.ledger.write({ type: "close-agent", agent: seat.key, reason });
  }
  const gone = queue.stopped.then(() => seat.activity.during("work", () => seat.driver.close()));
  // The caller may be that very tool, which the operation waits for.
  if (!inToolCall) await gone;
}
