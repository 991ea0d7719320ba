import { join } from "node:path";
import { type Channel, openChannel } from "@awf/wfa";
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

/** An agent that waits for the answer to a `wfa` call has not stalled. */
export function openAgentChannel({ agent, folder, wfaScript, stalls }: ChannelPlace): Channel {
  return openChannel({
    root: join(folder, "wfa"),
    script: wfaScript,
    serve(request) {
      stalls.owe(request);
      return agent.serve(request).finally(() => stalls.answered(request));
    },
    onRefused: (problem) => agent.warn(`refused a file in its wfa folder: ${problem}`),
  });
}
