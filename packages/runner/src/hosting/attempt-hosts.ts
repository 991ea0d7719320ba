import { join } from "node:path";
import type { AttemptProcess, Store } from "@awf/core";
import { type AgentHost, systemClock, type Workspace } from "@awf/engine";
import { realWorkspace } from "@awf/engine/internal";
import type { Rehearsal } from "../loading/load-rehearsal.ts";
import type { AttemptPlan } from "../planning/plan.ts";
import { runConfinement } from "../sandboxing/run-confinement.ts";
import { runGuards } from "../sandboxing/run-guards.ts";
import { runSandboxes } from "../sandboxing/run-sandboxes.ts";
import { agentHost } from "./agent-host.ts";

interface HostedRun {
  readonly ref: string;
  readonly store: Store;
  readonly announced: AttemptProcess;
  readonly rehearsal?: Rehearsal;
  /** Called when a rehearsal's script is wrong. */
  onFault(error: Error): void;
}

/** Where the attempt's agents, commands and git run: for real, or as a rehearsal's scripts say. */
export function attemptHosts(
  plan: AttemptPlan,
  { ref, store, announced, rehearsal, onFault }: HostedRun,
): { readonly host: AgentHost; readonly workspace: Workspace } {
  const { launch, home, warn, runRoot, later, settings } = plan;
  const { harnesses, notify, workflows } = settings;
  const folder = join(runRoot, ref);
  const run = { launch, home, warn, runRoot, ref, harnesses, notify, workflows, store };
  const guards = runGuards(run);
  const sandboxes = runSandboxes(run, guards);
  const confinement = runConfinement(run, guards);
  const real = realWorkspace({ token: announced.token, folder, confinement });
  if (rehearsal)
    return rehearsal({
      clock: systemClock,
      real,
      settings,
      folder,
      isFirstAttempt: !later,
      onFault,
    });
  return { host: agentHost(plan, { ref, sandboxes, announced }), workspace: real };
}
