import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { messageOf } from "@awf/core";
import type { Environment, Pane, StartPane } from "../contract.ts";
import { HarnessError, isHarnessError } from "../harness-error.ts";
import { withoutCallerMarkers } from "../processes/caller-markers.ts";
import { newTreeMark, ownerMark } from "../processes/marks.ts";
import { endProcessesOf, type SpawnerOptions } from "../processes/owner.ts";
import { transcriptWriter } from "../processes/transcript.ts";
import { startWatchdog, type Watchdog } from "../processes/watchdog.ts";
import { supervisePane } from "./pane.ts";
import { isKept, type Launch, markKept, openWindow } from "./server.ts";
import { findTmux, type TmuxServer } from "./tmux.ts";

export interface PaneOwnerOptions {
  /** Any text that no other pane owner on this machine uses. A process owner may share it. */
  readonly token: string;
  /**
   * The socket of this owner's tmux server: an absolute path of at most 100 bytes. Whoever can
   * connect to the socket can run commands, so keep it out of every sandbox.
   */
  readonly socket: string;
  /** tmux is looked for on its `PATH`. */
  readonly env: Environment;
}

export interface PaneStarterOptions extends SpawnerOptions {
  /** The window's name. */
  readonly name: string;
}

/**
 * Starts commands in the windows of a private tmux server, which starts with the first command.
 * Unless the panes are kept, none outlives this process, even after `kill -9`.
 */
export interface PaneOwner {
  starter(options: PaneStarterOptions): StartPane;
  /**
   * Hands the open panes over to the person, and returns whether there were any. From then on awf
   * does not type in them or end them, and starts no more. Never rejects.
   */
  keepAll(): Promise<boolean>;
  /** Ends every tree and the server, unless they are kept. Nothing starts afterwards. Never rejects. */
  endAll(): Promise<void>;
}

/** Panes get a mark of their own, because only panes can be kept after awf exits. */
const paneToken = (token: string) => `panes of ${token}`;

export function createPaneOwner({ token, socket, env }: PaneOwnerOptions): PaneOwner {
  const running = new Map<number, Pane>();
  const kept = new AbortController();
  let server: TmuxServer | undefined;
  let watchdog: Watchdog | undefined;
  let starts: Promise<unknown> = Promise.resolve();
  let closed: Promise<void> | undefined;

  async function start(
    launch: Launch,
    record: ((lines: readonly string[]) => void) | undefined,
  ): Promise<Pane> {
    if (closed) throw new Error("its attempt has ended");
    if (!existsSync(launch.cwd)) throw new Error(`the folder ${launch.cwd} does not exist`);
    server ??= { tmux: await findTmux(env), socket };
    if (!watchdog?.alive) watchdog = startWatchdog(ownerMark(paneToken(token)), [socket]);
    const tree = newTreeMark(paneToken(token));
    const { PATH, HOME, SHELL, LANG, LC_ALL, LC_CTYPE } = env;
    const { pane: id, pid } = await openWindow(
      server,
      { ...launch, env: { ...launch.env, ...tree.env } },
      { PATH, HOME, SHELL, LANG, LC_ALL, LC_CTYPE, ...newTreeMark(paneToken(token)).env },
    );
    const supervision = { mark: tree.mark, pid, record, kept: kept.signal };
    const pane = supervisePane({ ...server, pane: id }, supervision);
    running.set(pid, pane);
    watchdog.watch([...running.keys()]);
    void pane.exited.then(pane.end).then(() => {
      running.delete(pid);
      watchdog?.watch([...running.keys()]);
    });
    return pane;
  }

  function starter({ name, cwd, env, transcript, redact }: PaneStarterOptions): StartPane {
    const record = transcript === undefined ? undefined : transcriptWriter(transcript, redact);
    return (command, args, options) => {
      const whole = { ...withoutCallerMarkers(env), ...options?.env };
      const launch = { name, cwd, env: whole, argv: [command, ...args] };
      const started = starts.then(() => start(launch, record));
      starts = started.catch(() => {});
      return started.catch((cause: unknown) => {
        if (isHarnessError(cause)) throw cause;
        const reason = `Could not start ${command} in a pane: ${messageOf(cause)}`;
        throw new HarnessError({ reason, retryable: false }, { cause });
      });
    };
  }

  async function close(keep: boolean): Promise<void> {
    await starts;
    if (keep && server && running.size > 0 && (await markKept(server))) {
      kept.abort();
      return watchdog?.callOff();
    }
    await Promise.all([...running.values()].map((pane) => pane.end()));
    await watchdog?.dismiss();
  }

  return {
    starter,
    async keepAll() {
      closed ??= close(true);
      await closed;
      return kept.signal.aborted;
    },
    endAll: () => (closed ??= close(false)),
  };
}

/**
 * Kills what a pane owner left running, unless the panes were kept. Rejects if a process survives.
 */
export async function endPanesOf({ token, socket, env }: PaneOwnerOptions): Promise<void> {
  // The socket is made before the first pane, and removed after the last.
  if (!existsSync(socket)) return;
  const tmux = await findTmux(env).catch(() => undefined);
  if (tmux !== undefined && (await isKept({ tmux, socket }))) return;
  await endProcessesOf(paneToken(token));
  await rm(socket, { force: true });
}
