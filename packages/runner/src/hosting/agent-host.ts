import { createRequire } from "node:module";
import { join } from "node:path";
import type { AttemptProcess, Store } from "@awf/core";
import { type AgentHost, harnessHost, systemClock } from "@awf/engine";
import type { AttemptPlan } from "../planning/plan.ts";
import { runSandboxes } from "../sandboxing/run-sandboxes.ts";

const MAX_AGENTS = 8;

/** Runs the attempt's agents on the real CLIs, as its launch and the configuration say. */
export function agentHost(
  { launch, settings, home, warn, runRoot }: AttemptPlan,
  { ref, store, announced }: { ref: string; store: Store; announced: AttemptProcess },
): AgentHost {
  const { harnesses, aliases, stallMs, notify, workflows } = settings;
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
    wfaScript: createRequire(import.meta.url).resolve("@awf/wfa/wfa.cjs"),
    transcripts: join(runRoot, ref, "transcripts"),
    sandboxes: runSandboxes({
      launch,
      home,
      warn,
      runRoot,
      ref,
      harnesses,
      notify,
      workflows,
      store,
    }),
    clock: systemClock,
  });
}
