import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { shellWords } from "@awf/core/internal";
import { isPidInUse } from "@awf/files/internal";
import type { Exit, Pane } from "../contract.ts";
import { sweep } from "../processes/sweep.ts";
import { type PaneAddress, paste, press } from "./paste.ts";
import { attachCommand } from "./server.ts";
import { runTmux } from "./tmux.ts";

const POLL_MS = 50;
/** A command may outlive its window, so tmux is asked now and then even while the pid exists. */
const POLLS_PER_TMUX_QUERY = 40;
const LAST_LINES = 20;
const CLOSED: Exit = { code: null, signal: "SIGHUP", stderr: "" };

export interface PaneSupervision {
  readonly mark: string;
  /** The command's pid, which is also its process group. */
  readonly pid: number;
  readonly record: ((lines: readonly string[]) => void) | undefined;
  /** Aborts when the pane is handed over to the person. */
  readonly kept: AbortSignal;
}

export function supervisePane(
  address: PaneAddress,
  { mark, pid, record, kept }: PaneSupervision,
): Pane {
  const { pane } = address;
  let ended: Promise<void> | undefined;

  async function capture(...range: string[]): Promise<string> {
    const command = ["capture-pane", "-p", "-J", "-t", pane, ...range];
    const { ok, output } = await runTmux(address, [command]);
    return ok ? output : "";
  }

  async function exitStatus(reaped = false): Promise<Exit | undefined> {
    const format = "#{pane_pid}:#{pane_dead}:#{pane_dead_status}:#{pane_dead_signal}";
    const { output } = await runTmux(address, [["list-panes", "-t", pane, "-F", format]]);
    // Match by pid, because a restarted server reuses pane ids.
    const row = output.split("\n").find((each) => each.startsWith(`${pid}:`));
    if (row === undefined) return CLOSED;
    const [, dead, status, number] = row.split(":");
    if (dead !== "1") return undefined;
    if (!status && !number && !reaped) {
      // tmux can miss a child's exit. Running another child makes tmux reap both.
      await runTmux(address, [["run-shell", "true"]]);
      return exitStatus(true);
    }
    const signal = Object.entries(constants.signals).find(([, n]) => `${n}` === number)?.[0];
    const lines = (await capture("-S", `-${LAST_LINES}`)).split("\n").map((line) => line.trimEnd());
    const words = lines.filter((line) => line !== "" && !line.startsWith("Pane is dead"));
    const stderr = words.slice(-LAST_LINES).join("\n");
    return { code: status ? Number(status) : null, signal: signal ?? null, stderr };
  }

  async function watch(): Promise<Exit> {
    for (let polls = 1; !kept.aborted; polls++) {
      await sleep(POLL_MS);
      if (isPidInUse(pid) && !ended && polls % POLLS_PER_TMUX_QUERY !== 0) continue;
      const exit = await exitStatus();
      if (exit) return exit;
    }
    return CLOSED;
  }

  async function end(): Promise<void> {
    if (kept.aborted) return;
    await sweep(mark, [pid]);
    const ours = `#{==:#{pane_pid},${pid}}`;
    await runTmux(address, [["if-shell", "-F", "-t", pane, ours, `kill-pane -t ${pane}`]]);
    await exited;
  }

  const exited = watch();
  const ours = () => !ended && !kept.aborted;
  return {
    attach: shellWords(attachCommand(address, pane)),
    exited,
    isOpen: async () => (await exitStatus()) === undefined,
    paste: async (text) => ours() && paste(address, text),
    press: async (...keys) => ours() && press(address, keys),
    screen: () => capture(),
    async terminal() {
      const format = "#{cursor_flag} #{cursor_x} #{pane_title}";
      const { output } = await runTmux(address, [["display-message", "-p", "-t", pane, format]]);
      const [, shown, column, title = ""] = /^([01]) (\d+) ?(.*)/.exec(output) ?? [];
      return { title, column: Number(column), shown: shown === "1" };
    },
    record: (lines) => record?.(lines),
    end: () => (ended ??= end()),
  };
}
