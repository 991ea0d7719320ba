import { existsSync } from "node:fs";
import { inCheckout, type Located, locate, projectRunRoot } from "@awf/client/coordinator";
import { whereabouts } from "@awf/client/internal";
import { AwfError, type Launch, type RunState } from "@awf/core";

/** Which record to look in. Both paths are absolute. */
export interface FolderOptions {
  readonly cwd?: string;
  readonly runRoot?: string;
}

/** A run that a command names without naming its file. */
export interface RecordedRun {
  readonly ref: string;
  readonly runRoot: string;
  readonly state: RunState;
  /** As recorded, with this machine's paths. */
  readonly launch: Launch;
  /** It was found in another project's record. */
  readonly elsewhere: boolean;
}

export async function recordedRun(run: string, options: FolderOptions): Promise<RecordedRun> {
  const { cwd } = options;
  const found = await locate({ run, cwd, runRoot: options.runRoot });
  const { runRoot, state } = found;
  const recorded = launchHere(found);
  if (!recorded) throw new AwfError("no-run", `There is no run ${state.ref}.`);
  const moved = cwd !== undefined && !existsSync(recorded.cwd);
  const launch = moved ? inCheckout(recorded, cwd) : recorded;
  requireFolder(launch.cwd);
  const elsewhere = !found.checkout && runRoot !== projectRunRoot(cwd ?? ".");
  return { ref: state.ref, runRoot, state, launch, elsewhere };
}

/** The recorded launch, with its paths updated to where the project is now. */
export function launchHere({ state, runRoot, checkout }: Located): Launch | undefined {
  const launch = state.start?.launch;
  if (launch?.remote && checkout !== undefined) return inCheckout(launch, checkout);
  return launch && whereabouts(launch, { ref: state.ref, runRoot, checkout }).launch;
}

export function requireFolder(cwd: string): string {
  if (existsSync(cwd)) return cwd;
  throw new AwfError("usage", `The run's folder, ${cwd}, is gone. Name its new one with --cwd.`);
}
