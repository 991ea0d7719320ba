import { join } from "node:path";
import { type Call, type Channel, openChannel } from "@awf/wfa";
import type { HostedAgent } from "./host.ts";
import type { StallWatch } from "./stall-watch.ts";

export interface ChannelPlace {
  readonly agent: Pick<HostedAgent, "serve" | "warn">;
  /** A path of this agent's own, for its channel and its adapter's files. */
  readonly folder: string;
  /** The bundled `wfa`. */
  readonly wfaScript: string;
  readonly stalls: StallWatch;
}

export interface AgentChannel extends Channel {
  /**
   * Resolves once the results and messages that the agent has handed in are decided. After a pause
   * of this process, the end of a turn may be read before the calls that were made in it.
   */
  settle(): Promise<unknown>;
}

/** The others may wait for a person, or for the workflow's code. */
const DECIDED_AT_ONCE: readonly Call["command"][] = ["result", "send", "reply"];

/** An agent that waits for the answer to a `wfa` call has not stalled. */
export function openAgentChannel({ agent, folder, wfaScript, stalls }: ChannelPlace): AgentChannel {
  const deciding = new Set<Promise<unknown>>();
  const channel = openChannel({
    root: join(folder, "wfa"),
    script: wfaScript,
    serve(request) {
      stalls.owe(request);
      const served = agent.serve(request).finally(() => {
        deciding.delete(served);
        stalls.answered(request);
      });
      if (DECIDED_AT_ONCE.includes(request.call.command)) deciding.add(served);
      return served;
    },
    onRefused: (problem) => agent.warn(`refused a file in its wfa folder: ${problem}`),
  });
  return {
    ...channel,
    async settle() {
      await channel.takeCalls?.();
      return Promise.all(deciding);
    },
  };
}
