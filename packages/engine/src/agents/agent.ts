import { splitQualified } from "@awf/core/internal";
import { type Agent, Moment } from "@awf/workflow";
import type { UserQuestions } from "../questions/ask-user.ts";
import type { Replay } from "../replay/replay.ts";
import { misuse } from "../schemas/misuse.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Branch } from "../scopes/branch.ts";
import type { CallSite } from "../scopes/call-site.ts";
import type { Scope } from "../scopes/scope.ts";
import type { LiveAgent } from "./live-agent.ts";
import type { RunCall, TurnCall } from "./run.ts";
import type { SessionChanges } from "./session-changes.ts";
import { type BegunTurn, StartedTurn } from "./started-turn.ts";
import type { TurnQueue } from "./turn-queue.ts";

export interface OpenAgent {
  readonly live: LiveAgent;
  readonly queue: TurnQueue;
  /** Aborts `live.closed`. */
  readonly closer: AbortController;
}

interface HandleDeps {
  readonly replay: Pick<Replay, "record" | "dismiss" | "isBehind">;
  readonly activity: Activity;
  readonly runScope: Scope;
  readonly sessions: Pick<SessionChanges, "set" | "compact">;
  readonly user: Pick<UserQuestions, "check">;
  beginTurn(live: LiveAgent, queue: TurnQueue, call: TurnCall): BegunTurn;
}

export type Fork = (scope: Scope, spec: Parameters<Agent["fork"]>[0]) => Promise<Agent>;

/** Creates the `Agent` object that the workflow's code holds. */
export function createAgent(deps: HandleDeps, opened: OpenAgent, fork: Fork): Agent {
  const { runScope, sessions, user } = deps;
  const { live, queue } = opened;
  const { key, observers } = live;
  const call = <Value>(
    work: (scope: Scope, site: CallSite) => Promise<Value>,
    entry?: (...given: never[]) => unknown,
  ): Promise<Value> => {
    const scope = runScope.innermost();
    return scope.call(async (site) => work(scope, site), entry);
  };
  const warn = (branch: Branch, message: string): void => {
    if (!deps.replay.isBehind(branch)) deps.replay.record({ type: "log", message });
  };
  const run = (options: RunCall): Promise<unknown> =>
    call(async (scope, site) => {
      try {
        return await deps.beginTurn(live, queue, { scope, options, how: "run" }).ended;
      } finally {
        if (scope.end?.why === "returned" && !site.awaited) {
          warn(
            scope.branch,
            `${key}.run has no \`await\` (${site.line}), so its turn was cancelled when the code returned.`,
          );
        }
      }
    }, run);
  const start = (options: RunCall): unknown => {
    const begin = (scope: Scope, cancelled: AbortSignal): BegunTurn =>
      deps.beginTurn(live, queue, { scope, options, how: "start", cancelled });
    return new StartedTurn({ runScope, warn }, { agent: key, entry: start, begin }).handle;
  };

  return {
    key: splitQualified(key).name,
    id: key,
    run: run as Agent["run"],
    start: start as Agent["start"],
    set: (change) => call((scope) => sessions.set(live, queue, scope, change)),
    compact: (options = {}) => call((scope) => sessions.compact(live, queue, scope, options)),
    fork: (spec) => call((scope) => fork(scope, spec)),
    close: (reason = "closed by the workflow") =>
      runScope.cleanUp((scope) => close(deps, opened, scope, String(reason))),

    get ask() {
      return live.ask;
    },
    set ask(ask) {
      live.ask = user.check(ask);
    },
    watch: (watcher) => observers.watch(watcher),
    hooks: {
      on(moment, hook) {
        const { driver } = live;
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

async function close(
  { replay, activity }: HandleDeps,
  { live, queue, closer }: OpenAgent,
  { branch }: Scope,
  reason: string,
): Promise<void> {
  const inToolCall = live.operation?.toolCall !== undefined;
  const inCheck = branch.chain.some(({ path }) => path.startsWith("check:"));
  if (!live.closed.aborted) {
    closer.abort(reason);
    await replay.dismiss(branch, { type: "close-agent", agent: live.key, reason });
  }
  const gone = queue.stopped.then(() => activity.during("work", () => live.driver.close()));
  // The operation waits for its tool call or check. If that code is closing the agent, waiting for
  // the operation here would deadlock.
  if (!inToolCall && !inCheck) await gone;
}
