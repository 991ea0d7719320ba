import { spawnSync } from "node:child_process";
import { shellWords } from "@awf/core/internal";
import { commandToAttach } from "@awf/runner/internal/panes";
import type { PlaceOptions } from "../place/flags.ts";
import { stdout } from "../terminal/output.ts";

interface AttachOptions extends PlaceOptions {
  readonly run: string;
  readonly agent?: string;
  readonly json?: boolean;
}

export async function attach({ agent, json, ...options }: AttachOptions): Promise<number> {
  const command = await commandToAttach(options, agent);
  if (json) stdout.json([{ v: 1, command }]);
  else if (!process.stdin.isTTY) stdout.lines([shellWords(command)]);
  else {
    // Inside the user's own tmux, this would be refused as a nested session.
    const { TMUX: _outer, ...env } = process.env;
    return spawnSync(command[0], command.slice(1), { env, stdio: "inherit" }).status ?? 1;
  }
  return 0;
}
