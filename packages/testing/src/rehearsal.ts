import { join } from "node:path";
import type { Clock } from "@awf/core";
import type { AgentHost, Workspace } from "@awf/engine";
import { checkDrillOptions, DRILL_OPTIONS } from "./drill/drill-options.ts";
import { AgentScripts } from "./scripts/agent-scripts.ts";
import type { Scripts } from "./scripts/answers.ts";
import { knownRuntimes, type RuntimeConfig } from "./scripts/known-runtimes.ts";
import { RunningScripts } from "./scripts/running-scripts.ts";
import { ScriptedHost } from "./scripts/scripted-host.ts";
import { positionsInFile } from "./workspace/list-positions.ts";
import {
  canCheckFolders,
  scriptedWorkspaces,
  WORKSPACE_OPTIONS,
  type WorkspaceScripts,
} from "./workspace/scripted-workspace.ts";

/**
 * The host for `awf run --rehearse`, from a rehearsal file's default export. `onFault` hears of a
 * script that is missing, throws, or gives an answer that is refused. Agents' runtimes are
 * checked against `config`.
 */
export function rehearsalHost(
  scripts: unknown,
  clock: Clock,
  onFault: (error: Error) => void,
  config?: RuntimeConfig,
): AgentHost {
  // The same file serves `awf drill`.
  checkDrillOptions("A rehearsal file's default export", scripts);
  const agentScripts = new AgentScripts(scripts as Scripts, "attempt");
  return new ScriptedHost({
    agentScripts,
    running: new RunningScripts(),
    clock,
    onFault,
    runtimes: knownRuntimes(config),
    checksFolders: canCheckFolders(scripts as WorkspaceScripts),
  });
}

/** The options in `scripts` that only a drill uses. A rehearsal has real people, events and flags. */
export function drillOnlyOptions(scripts: object): string[] {
  const played: readonly string[] = ["agents", "messages", ...WORKSPACE_OPTIONS];
  return DRILL_OPTIONS.filter((name) => name in scripts && !played.includes(name));
}

/** The workspace to go with `rehearsalHost`. Whatever has no script is done in `real`. */
export function rehearsalWorkspace(
  scripts: unknown,
  real: Workspace,
  run: { readonly folder: string; readonly isFirstAttempt: boolean },
  onFault: (error: Error) => void,
): Workspace {
  const positions = positionsInFile(join(run.folder, "rehearsal.json"), run.isFirstAttempt);
  return scriptedWorkspaces(scripts as WorkspaceScripts, { positions, onFault }).forAttempt(real);
}
