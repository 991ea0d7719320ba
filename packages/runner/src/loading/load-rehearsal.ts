import { basename } from "node:path";
import { AwfError, type Clock } from "@awf/core";
import type { AgentHost, Workspace } from "@awf/engine";
import type { Settings } from "./load-config.ts";
import { type LoadOptions, loadFile } from "./load-file.ts";

/**
 * Makes the host and the workspace that play a rehearsal's scripts. `real` does what has no script.
 */
export type Rehearsal = (attempt: {
  readonly clock: Clock;
  readonly real: Workspace;
  readonly settings: Pick<Settings, "harnesses" | "aliases">;
  /** The run's folder. */
  readonly folder: string;
  readonly isFirstAttempt: boolean;
  onFault(error: Error): void;
}) => { readonly host: AgentHost; readonly workspace: Workspace };

export async function loadScripts(file: string, options: LoadOptions): Promise<unknown> {
  const scripts = await loadFile("rehearsal", file, options);
  if (scripts === undefined) {
    const next = "Write `export default { agents, messages }`, with scripts as in a test.";
    throw new AwfError("usage", `${file} has no default export. ${next}`);
  }
  return scripts;
}

export async function loadRehearsal(file: string, options: LoadOptions): Promise<Rehearsal> {
  const scripts = await loadScripts(file, options);
  const { drillOnlyOptions, rehearsalHost, rehearsalWorkspace } = await import(
    "@awf/testing/rehearsal"
  );
  const unused = drillOnlyOptions(Object(scripts)).map((name) => `\`${name}\``);
  if (unused.length > 0) {
    options.warn(
      `This run ignores ${unused.join(", ")} in ${basename(file)}, which only \`awf drill\` uses. A rehearsal takes real answers and events, and its args and folder come from the command line.`,
    );
  }
  return ({ clock, real, settings: { harnesses, aliases }, onFault, ...run }) => ({
    host: rehearsalHost(scripts, clock, onFault, { harnesses, runtimes: aliases }),
    workspace: rehearsalWorkspace(scripts, real, run, onFault),
  });
}
