import { randomUUID } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { shellWords } from "@awf/core/internal";
import type { Environment } from "../contract.ts";
import { runTmux, type TmuxServer } from "./tmux.ts";

const SESSION = "awf";
const KEPT = "@awf-kept";

/** The whole configuration: no file of the user's is read. */
const SETTINGS = [
  // Otherwise a window could be asked of a server that is just exiting.
  ["exit-empty", "off"],
  // So that a command's exit status and last words can be read.
  ["remain-on-exit", "on"],
  ["default-terminal", "screen-256color"],
  ["escape-time", "10"],
  ["extended-keys", "on"],
  ["focus-events", "on"],
  ["history-limit", "20000"],
  ["mouse", "on"],
  ["status-right", "C-b n: next agent  C-b d: leave "],
].map((setting) => ["set-option", "-g", ...setting]);

/** These describe the terminal that awf was started from, which is not the pane's. */
const OF_ANOTHER_TERMINAL = /^(TERM|TERM_PROGRAM(_VERSION)?|TMUX|TMUX_PANE|COLUMNS|LINES)$/;

export interface PaneListing {
  /** The window's name, which is its agent's key. */
  readonly name: string;
  /** tmux's id for the pane. */
  readonly pane: string;
}

export interface Launch {
  readonly name: string;
  readonly cwd: string;
  readonly env: Environment;
  readonly argv: readonly string[];
}

/** The panes on awf's server. None if it is not running. */
export async function listPanes(server: TmuxServer): Promise<PaneListing[]> {
  const list = ["list-panes", "-a", "-F", "#{pane_id} #{window_name}"];
  const { ok, output } = await runTmux(server, [list]);
  const rows = ok ? [...output.matchAll(/^(%\d+) (.*)$/gm)] : [];
  return rows.map(([, pane = "", name = ""]) => ({ name, pane }));
}

/** The command and arguments that show awf's server on a terminal, at `pane` if it is given. */
export function attachCommand({ tmux, socket }: TmuxServer, pane?: string): [string, ...string[]] {
  return [tmux, "-S", socket, "attach", "-t", pane ?? SESSION];
}

/** Opens a window, and starts the server with `serverEnv` if need be. One call at a time. */
export async function openWindow(
  server: TmuxServer,
  launch: Launch,
  serverEnv: Environment,
): Promise<{ readonly pane: string; readonly pid: number }> {
  await mkdir(dirname(server.socket), { recursive: true, mode: 0o700 });
  // The environment holds secrets, so it travels in a tmux buffer, and not in a file or in argv.
  const buffer = `awf-${randomUUID()}`;
  const fetch = `eval "$("$0" -S "$1" save-buffer -b $2 - \\; delete-buffer -b $2)"`;
  const window = [
    ...["-d", "-P", "-F", "#{pane_id} #{pane_pid}", "-n", launch.name.replaceAll("#", "##")],
    ...["/bin/sh", "-c", fetch, server.tmux, server.socket, buffer],
  ];
  const running = (await runTmux(server, [["has-session", "-t", SESSION]])).ok;
  const load = ["load-buffer", "-b", buffer, "-"];
  const session = ["new-session", "-s", SESSION, "-x", "160", "-y", "48", ...window];
  const commands = running
    ? [load, ["new-window", "-t", `${SESSION}:`, ...window]]
    : [["start-server"], ...SETTINGS, load, session];
  const { output } = await runTmux(server, commands, { input: script(launch), env: serverEnv });
  const [, pane, pid] = /^(%\d+) (\d+)$/.exec(output) ?? [];
  if (pane !== undefined) return { pane, pid: Number(pid) };
  await runTmux(server, [["delete-buffer", "-b", buffer]]);
  // The session goes with its last window, which may have closed just now.
  const vanished = running && !(await runTmux(server, [["has-session", "-t", SESSION]])).ok;
  if (vanished) return openWindow(server, launch, serverEnv);
  throw new Error(output);
}

/** Turns the server into an ordinary one, which exits when its last command does. */
export async function markKept(server: TmuxServer): Promise<boolean> {
  const settings = [
    [KEPT, "yes"],
    ["remain-on-exit", "off"],
    ["exit-empty", "on"],
  ];
  const commands = settings.map((setting) => ["set-option", "-g", ...setting]);
  return (await runTmux(server, commands)).ok;
}

export async function isKept(server: TmuxServer): Promise<boolean> {
  return (await runTmux(server, [["show-options", "-gqv", KEPT]])).output === "yes";
}

function script({ cwd, env, argv }: Launch): string {
  const exports = Object.entries(env).flatMap(([name, value]) =>
    value === undefined || !/^[A-Za-z_]\w*$/.test(name) || OF_ANOTHER_TERMINAL.test(name)
      ? []
      : // `command` keeps the shell going when the name is one that it holds read-only.
        `command export ${name}=${shellWords([value])} 2>/dev/null`,
  );
  return [
    // With these, an agent's own `tmux` commands would go to awf's server.
    "unset TMUX TMUX_PANE",
    ...exports,
    `cd ${shellWords([cwd])} && exec ${shellWords(argv)}`,
  ].join("\n");
}
