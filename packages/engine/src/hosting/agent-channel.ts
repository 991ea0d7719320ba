import { join } from "node:path";
import { type Call, type Channel, openChannel } from "@awf/wfa";
import type { HostedAgent } from "./host.ts";
import type { StallWatch } from "./stall-watch.ts";

export interface ChannelPlace {
  readonly agent: Pick<HostedAgent, "serve" | "warn">;
  /** A folder of this agent's own, for its channel and its adapter's files. */
  readonly folder: string;
  /** The bundled `wfa`. */
  readonly wfaScript: string;
  readonly stalls: StallWatch;
}

export interface AgentChannel extends Channel {
  /**
   * Resolves once the results and messages that the agent has submitted are accepted or refused.
   * After this process was paused, the end of a turn may be read before the `wfa` calls of that
   * turn.
   */
  settle(): Promise<unknown>;
}

/** The other commands may wait for a person, or for the workflow's code. */
const DECIDED_AT_ONCE: readonly Call["command"][] = ["result", "send", "reply"];

/**
 * Opens an agent's `wfa` channel. An agent that is waiting for a `wfa` answer does not count as
 * stalled.
 */
export function openAgentChannel({ agent, folder, wfaScript, stalls }: ChannelPlace): AgentChannel {
  const deciding = new Set<Promise<unknown>>();
  const channel = openChannel({
    root: join(folder, "wfa"),
    script: wfaScript,
    serve(request) {
      stalls.noteRequest(request);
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
