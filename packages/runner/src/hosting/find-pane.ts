import { existsSync } from "node:fs";
import { entries, type RunOptions } from "@awf/client";
import { locate } from "@awf/client/coordinator";
import { type AttemptProcess, AwfError, messageOf } from "@awf/core";
import { paneSocketOf } from "@awf/engine/internal";
import { attachCommand, findTmux, listPanes } from "@awf/harness";

/** The tmux command that shows an agent's pane, or any of the run's. Throws `no-pane` if there is none. */
export async function commandToAttach(
  options: Omit<RunOptions, "store">,
  agent: string | undefined,
): Promise<[string, ...string[]]> {
  // Unlike `entries`, this refuses a run that a newer awf wrote.
  const { runRoot, state } = await locate(options);
  const attempts: AttemptProcess[] = [];
  for await (const entry of entries({ runRoot, run: state.ref })) {
    if (entry.type === "attempt-started" && entry.process) attempts.unshift(entry.process);
  }
  return commandFor(options.run, attempts, agent);
}

/**
 * The tmux command for the newest attempt that has the pane. An earlier attempt may have kept its
 * panes.
 */
async function commandFor(
  run: string,
  attempts: readonly AttemptProcess[],
  agent: string | undefined,
): Promise<[string, ...string[]]> {
  const tmux = await findTmux(process.env).catch((error) => {
    throw new AwfError("no-pane", messageOf(error));
  });
  const others = new Set<string>();
  for (const attempt of attempts) {
    const server = { tmux, socket: paneSocketOf(attempt) };
    for (const { name, pane } of existsSync(server.socket) ? await listPanes(server) : []) {
      if (agent === undefined) return attachCommand(server);
      if (name === agent) return attachCommand(server, pane);
      others.add(name);
    }
  }
  throw new AwfError(
    "no-pane",
    others.size > 0
      ? `${run} has no pane for "${agent}". It has panes for: ${[...others].join(", ")}.`
      : `${run} has no pane. An agent gets one with its first turn under --placement tui, and --keep-panes leaves it after the run.`,
  );
}
