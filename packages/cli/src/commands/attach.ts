import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { entries } from "@awf/client";
import { locate } from "@awf/client/coordinator";
import { type AttemptProcess, AwfError, messageOf } from "@awf/core";
import { shellWords } from "@awf/core/internal";
import { paneSocketOf } from "@awf/engine/internal";
import { attachCommand, findTmux, listPanes } from "@awf/harness";
import type { PlaceOptions } from "../place/flags.ts";
import { stdout } from "../terminal/output.ts";

interface AttachOptions extends PlaceOptions {
  readonly run: string;
  readonly agent?: string;
  readonly json?: boolean;
}

export async function attach({ agent, json, ...options }: AttachOptions): Promise<number> {
  // Unlike `entries`, this refuses a run that a newer awf wrote.
  const { runRoot, state } = await locate(options);
  const attempts: AttemptProcess[] = [];
  for await (const entry of entries({ runRoot, run: state.ref })) {
    if (entry.type === "attempt-started" && entry.process) attempts.unshift(entry.process);
  }
  const command = await commandFor(options.run, attempts, agent);
  if (json) stdout.json([{ v: 1, command }]);
  else if (!process.stdin.isTTY) stdout.lines([shellWords(command)]);
  else {
    // Inside the user's own tmux, this would be refused as a nested session.
    const { TMUX: _outer, ...env } = process.env;
    return spawnSync(command[0], command.slice(1), { env, stdio: "inherit" }).status ?? 1;
  }
  return 0;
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
