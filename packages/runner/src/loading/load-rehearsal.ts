import { AwfError, type Clock } from "@awf/core";
import type { AgentHost } from "@awf/engine";
import { type LoadOptions, loadFile } from "./load-file.ts";

/** Makes the host that plays a rehearsal's scripts in place of the harnesses. */
export type Rehearsal = (clock: Clock, onFault: (error: Error) => void) => AgentHost;

export async function loadRehearsal(file: string, options: LoadOptions): Promise<Rehearsal> {
  const scripts = await loadFile("rehearsal", file, options);
  if (scripts === undefined) {
    const next = "Write `export default { agents, messages }`, with scripts as in a test.";
    throw new AwfError("usage", `${file} has no default export. ${next}`);
  }
  const { rehearsalHost } = await import("@awf/testing/rehearsal");
  return (clock, onFault) => rehearsalHost(scripts, clock, onFault);
}
