import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type CallingPane, type Clock, NO_USAGE } from "@awf/core";
import { shellWords } from "@awf/core/internal";
import { type PaneAddress, pastable, submitTo, type TurnEnding } from "@awf/harness";
import type { Channel } from "@awf/wfa";
import { misuse } from "../schemas/misuse.ts";
import { linkedTo, OVER, sleepUntil } from "../scopes/signals.ts";
import { type ChannelPlace, openAgentChannel } from "./agent-channel.ts";
import { inspectPane } from "./calling-pane.ts";
import type { AgentDriver, DrivenSession, HostedAgent, TurnRequest } from "./host.ts";

const LOOK_MS = 2000;
const GONE: TurnEnding = {
  kind: "failed",
  reason: "the calling session has left its pane; go on from another with --continue --here",
  retryable: false,
};

export interface CallerOptions extends ChannelPlace {
  readonly agent: HostedAgent;
  readonly pane: CallingPane & PaneAddress;
  readonly clock: Clock;
}

export function refuseSwitch(): Promise<never> {
  return Promise.reject(misuse("The calling session keeps its own model and effort."));
}

/**
 * Drives the coding session that started the run. That session has none of awf's hooks, so a turn
 * ends when the session hands back its result.
 */
export function callerDriver(options: CallerOptions): AgentDriver {
  const { agent, pane, folder, clock, stalls } = options;
  const scratch = join(folder, "own");
  let onResult = (): void => undefined;
  const serve: HostedAgent["serve"] = async (request) => {
    const served = await agent.serve(request);
    if (request.call.command === "result" && served.exit === 0) onResult();
    return served;
  };
  let channel: Channel | undefined;
  let turns = 0;
  mkdirSync(scratch, { recursive: true, mode: 0o700 });

  async function converse({ prompt, signal }: TurnRequest): Promise<TurnEnding> {
    const watched = stalls.watch(signal);
    const over = linkedTo(watched.signal);
    let answered = false;
    onResult = () => {
      answered = true;
      over.abort(OVER);
    };
    try {
      let last: string | undefined;
      while (!over.signal.aborted) {
        // If the session has exited to a shell, a pasted prompt would be run as a command.
        const seen = await inspectPane(pane);
        if (seen?.foreground !== pane.foreground) return answered ? { kind: "completed" } : GONE;
        if (last === undefined && !(await submitTo(pane, pastable(prompt, scratch)))) return GONE;
        if (seen.activity !== last) stalls.noteActivity();
        last = seen.activity;
        await sleepUntil(clock, clock.now() + LOOK_MS, over.signal);
      }
      const stall = watched.stall();
      if (answered) return { kind: "completed" };
      return stall ? { kind: "failed", ...stall } : { kind: "interrupted" };
    } finally {
      watched.stop();
      over.abort(OVER);
    }
  }

  /**
   * awf cannot stop this session when a turn times out. So each turn gets its own `wfa`, which
   * cannot answer for a later turn.
   */
  async function session(): Promise<DrivenSession> {
    await channel?.close();
    const place = { ...options, folder: join(folder, `turn-${++turns}`) };
    const own = openAgentChannel({ ...place, agent: { ...agent, serve } });
    channel = own;
    return {
      ref: { id: pane.pane, cwd: agent.cwd },
      command: shellWords([own.launcher]),
      async *turn(request) {
        own.setTurn(request.id);
        const ending = await converse(request).finally(() => own.setTurn(null));
        yield { kind: "ending", ending, usage: NO_USAGE };
      },
    };
  }

  return {
    runtime: { harness: "caller", resumes: false, placement: "caller" },
    traits: {},
    session,
    set: refuseSwitch,
    release: async () => undefined,
    rest: async () => undefined,
    close: async () => channel?.close(),
  };
}
