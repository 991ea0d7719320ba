import type { Clock } from "@awf/core";
import { type AgentHost, checkOptions } from "@awf/engine";
import type { Scripts } from "./scripts/entries.ts";
import { Repertoire } from "./scripts/repertoire.ts";
import { RunningScripts } from "./scripts/running-scripts.ts";
import { ScriptedHost } from "./scripts/scripted-host.ts";

/**
 * The host for `awf run --rehearse`, from a rehearsal file's default export. `onFault` hears of a
 * script that is missing, throws, or gives an answer that is refused.
 */
export function rehearsalHost(
  scripts: unknown,
  clock: Clock,
  onFault: (error: Error) => void,
): AgentHost {
  checkOptions("A rehearsal file's default export", scripts, ["agents", "messages"]);
  const repertoire = new Repertoire(scripts as Scripts, "attempt");
  return new ScriptedHost({ repertoire, running: new RunningScripts(), clock, onFault });
}
