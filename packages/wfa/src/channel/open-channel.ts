import { mkdirSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { errorCode } from "../error-code.ts";
import { fileName, LIFELINE, STATUS_FILE, type Status } from "../protocol.ts";
import type { Channel, ChannelOptions, Request, Response } from "../wire.ts";
import { FolderWatcher } from "./folder-watcher.ts";
import { type Arrival, take } from "./intake.ts";
import { writeLauncher } from "./launcher.ts";
import { holdLifeline } from "./lifeline.ts";
import { UntrustedFolder } from "./untrusted-folder.ts";

/** How many files one sweep takes, so that a flood from one agent does not hold up the others. */
const SWEEP_LIMIT = 64;
/** How long `close` waits for `wfa` to collect a response. That `wfa` may have been killed. */
const COLLECTION_MS = 2_000;

const CLOSED: Response = {
  exit: 1,
  text: "no-operation: the run has closed this agent. This call was not applied. End your turn.\n",
};

/** Opens the run's end of one agent's channel. Whatever was at `root` is removed first. */
export function openChannel(options: ChannelOptions): Channel {
  const root = resolve(options.root);
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true, mode: 0o700 });
  const folder = new UntrustedFolder(root);
  const launcher = writeLauncher(join(root, "bin"), resolve(options.script), folder.path);
  const lifeline = join(folder.path, LIFELINE);
  const releaseLifeline = holdLifeline(lifeline);

  const taken = new Set<string>();
  const underWay = new Set<Promise<void>>();
  /** When each response that may still be in the folder was written. */
  const responses = new Map<string, number>();
  let phase: "open" | "closing" | "closed" = "open";
  let closing: Promise<void> | undefined;
  let sweepIsDue = false;
  let turn: string | null = null;
  let pulse = 0;
  let lastFault: string | undefined;

  folder.put(STATUS_FILE, { turn, pulse } satisfies Status);
  const watcher = new FolderWatcher(folder.path, sweepSoon, () => {
    if (underWay.size > 0) writeStatus();
    sweep();
  });

  /**
   * Runs `action` and reports any error: nothing that the agent does to its folder may end the run.
   */
  function inFolder(action: () => void): void {
    if (phase === "closed") return;
    try {
      if (folder.restore()) {
        watcher.rewatch();
        writeStatus();
      }
      action();
    } catch (error) {
      const fault = `the folder cannot be used (${errorCode(error)})`;
      if (fault === lastFault) return;
      lastFault = fault;
      options.onRefused(fault);
    }
  }

  function writeStatus(): void {
    inFolder(() => folder.put(STATUS_FILE, { turn, pulse: ++pulse } satisfies Status));
  }

  function pollIfBusy(): void {
    if (phase !== "closed") watcher.poll(turn !== null || underWay.size > 0);
  }

  function sweepSoon(): void {
    if (sweepIsDue) return;
    sweepIsDue = true;
    setImmediate(() => {
      sweepIsDue = false;
      sweep();
    });
  }

  function sweep(): void {
    inFolder(() => {
      for (const name of responses.keys()) if (!folder.has(name)) responses.delete(name);
      let count = 0;
      for (const entry of folder.list()) {
        // An entry that cannot be removed must not hide those after it.
        inFolder(() => {
          const arrival = take(folder, entry, taken);
          if (!arrival) return;
          count++;
          receive(arrival);
        });
        if (count === SWEEP_LIMIT) return sweepSoon();
      }
    });
  }

  function receive(arrival: Arrival): void {
    if ("problem" in arrival) {
      const text = `usage: ${arrival.problem}. This call was not applied.\n`;
      if (arrival.id !== undefined) respond(arrival.id, { exit: 2, text });
      options.onRefused(arrival.problem);
    } else if (phase === "open") {
      const answered: Promise<void> = serve(arrival.request).then((response) => {
        underWay.delete(answered);
        respond(arrival.id, response);
        pollIfBusy();
      });
      underWay.add(answered);
      pollIfBusy();
    } else {
      respond(arrival.id, CLOSED);
    }
  }

  async function serve(request: Request): Promise<Response> {
    // Yield first, so that a `serve` that closes the channel finds its own request in `underWay`.
    await undefined;
    try {
      return await options.serve(request);
    } catch (error) {
      const text = `internal-error: the run failed on this call (${error}). End your turn.\n`;
      return { exit: 1, text };
    }
  }

  function respond(id: string, { exit, text, reminder }: Response): void {
    inFolder(() => {
      const name = fileName(id, "response");
      folder.put(name, { exit, text, reminder });
      responses.set(name, performance.now());
    });
  }

  async function drain(): Promise<void> {
    sweep();
    phase = "closing";
    await Promise.allSettled(underWay);
    const deadline = performance.now() + COLLECTION_MS;
    const isAwaited = (written: number) =>
      performance.now() < Math.min(written + COLLECTION_MS, deadline);
    for (sweep(); [...responses.values()].some(isAwaited); sweep()) await delay(5);
  }

  async function remove(): Promise<void> {
    phase = "closed";
    watcher.stop();
    releaseLifeline();
    await rm(root, { recursive: true, force: true, maxRetries: 3 });
  }

  return {
    folder: folder.path,
    launcher,
    alive: dirname(lifeline),
    setTurn(next) {
      // ext4 writes a file to the disk at once if it is renamed over another, and a turn would wait
      // for that. To `wfa`, a missing status means no turn, which is true before or after this.
      if (turn === null || next === null) inFolder(() => folder.remove(STATUS_FILE));
      turn = next;
      writeStatus();
      pollIfBusy();
    },
    async takeCalls() {
      sweep();
      // `serve` yields once before it hands a request on, so wait for that.
      await undefined;
    },
    close() {
      closing ??= drain()
        .finally(remove)
        .catch(() => {});
      return closing;
    },
  };
}
