import { createRequire } from "node:module";
import { join } from "node:path";
import type { AttemptProcess } from "@awf/core";
import { type AgentHost, harnessHost, type Sandboxes, systemClock } from "@awf/engine";
import type { AttemptPlan } from "../planning/plan.ts";

const MAX_AGENTS = 8;

/** Runs the attempt's agents on the real CLIs, as its launch and the configuration say. */
export function agentHost(
  { launch, settings, home, runRoot }: AttemptPlan,
  { ref, sandboxes, announced }: { ref: string; sandboxes: Sandboxes; announced: AttemptProcess },
): AgentHost {
  const { harnesses, aliases, stallMs } = settings;
  return harnessHost({
    harnesses,
    aliases,
    stallMs,
    maxAgents: launch.maxAgents ?? MAX_AGENTS,
    env: process.env,
    process: announced,
    placement: launch.placement,
    keepPanes: launch.keepPanes,
    caller: launch.caller,
    channels: join(home, "channels"),
    launchers: join(home, "bin"),
    // Resolving takes milliseconds, which a run without agents need not pay.
    get wfaScript() {
      return createRequire(import.meta.url).resolve("@awf/wfa/wfa.cjs");
    },
    transcripts: join(runRoot, ref, "transcripts"),
    sandboxes,
    clock: systemClock,
  });
}
