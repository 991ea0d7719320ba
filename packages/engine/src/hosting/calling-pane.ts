import { AwfError, type CallingPane } from "@awf/core";
import { type Environment, findTmux, type PaneAddress, runCommand } from "@awf/harness";
import { hashOf } from "../replay/hash.ts";

export interface PaneStatus {
  readonly foreground: string;
  /** Changes whenever the pane's window prints something. */
  readonly activity: string;
}

/** The pane that this process runs in. Rejects with `usage` when it is in none. */
export async function callingPane(env: Environment): Promise<CallingPane> {
  const socket = env.TMUX?.replace(/,\d+,-?\d+$/, "");
  const pane = env.TMUX_PANE;
  const seen = socket && pane && (await inspectPane({ tmux: await findTmux(env), socket, pane }));
  if (seen) return { socket, pane, foreground: seen.foreground };
  const problem = socket ? `its pane cannot be reached at ${socket}` : "this is not in tmux";
  throw new AwfError(
    "usage",
    `--here is for a coding agent in a tmux pane, and ${problem}. Start the agent in tmux, or leave --here out.`,
  );
}

/** Returns nothing if the pane is gone. Never rejects. */
export async function inspectPane({
  tmux,
  socket,
  pane,
}: PaneAddress): Promise<PaneStatus | undefined> {
  const output = async (command: string, ...args: string[]): Promise<string> => {
    const { stdout, failure } = await runCommand(command, args, { env: process.env });
    if (failure !== undefined) throw new Error(failure);
    return stdout.trim();
  };
  try {
    const format = "#{pane_pid} #{window_activity}";
    const shown = await output(tmux, "-S", socket, "display-message", "-p", "-t", pane, format);
    const [pid = "", activity = ""] = shown.split(" ");
    const group = await output("ps", "-o", "tpgid=", "-p", pid);
    // `agent; exec bash` keeps the process group, so compare the leader's command line too. That is
    // hashed because it may hold a secret.
    const leader = await output("ps", "-ww", "-o", "args=", "-p", group);
    return { foreground: hashOf([group, leader]), activity };
  } catch {
    return undefined;
  }
}
