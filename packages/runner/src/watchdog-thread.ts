// The watchdog's thread. It loads no more than this until the attempt's thread is blocked.
import { parentPort } from "node:worker_threads";
import { DUPLICATE_SIGNAL_MS } from "./hosting/signal-endings.ts";
import type { BlockedAttempt } from "./watchdog/blocked-attempt.ts";
import { hearSignals } from "./watchdog/hear-signals.ts";
import {
  BEAT_MS,
  type LoadLimit,
  Slot,
  type StartWatching,
  type Watched,
} from "./watchdog/shared.ts";

// Time is counted in this thread's own ticks, so a machine's sleep is not mistaken for blocked
// code.
const BLOCKED_TICKS = 1000 / BEAT_MS;
/** How long blocked code gets to return once the attempt should end, so that it can end in order. */
const GRACE_TICKS = 3000 / BEAT_MS;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

if (!parentPort) throw new Error("This file is a worker thread's entry.");
const port = parentPort;

let signal: NodeJS.Signals | undefined;
let firstCtrlCAt: number | undefined;
let pressedTwice = false;
let blocked: Promise<BlockedAttempt> | undefined;
let [beats, silentTicks, overdueTicks] = [0, 0, 0];

port.on("message", (message: LoadLimit | StartWatching) =>
  "loaded" in message ? limitLoading(message) : watch(message),
);

function limitLoading({ ms, loaded }: LoadLimit): void {
  if (Atomics.load(loaded, 0)) return;
  if (ms > 0) {
    const wait = Math.min(ms, LONGEST_TIMER_MS);
    setTimeout(limitLoading, wait, { ms: ms - wait, loaded });
    return;
  }
  try {
    process.kill(-process.pid, "SIGKILL");
  } catch {
    process.kill(process.pid, "SIGKILL");
  }
}

function watch({ slots, env, ...watched }: StartWatching): void {
  Object.assign(process.env, env);
  hearSignals(["SIGINT", "SIGTERM", "SIGHUP"], (heard) => {
    if (heard !== "SIGTERM" && Atomics.load(slots, Slot.ignoresTerminal)) return;
    signal ??= heard;
    if (heard !== "SIGINT") return;
    firstCtrlCAt ??= performance.now();
    pressedTwice ||= performance.now() - firstCtrlCAt > DUPLICATE_SIGNAL_MS;
  });
  port.postMessage("listening");
  void tick(slots, watched);
}

async function tick(slots: Int32Array, watched: Watched): Promise<void> {
  const latest = Atomics.load(slots, Slot.beats);
  if (latest !== beats) [beats, silentTicks, overdueTicks] = [latest, 0, 0];
  if (++silentTicks === BLOCKED_TICKS && Atomics.load(slots, Slot.rawTerminal))
    await letCtrlCSignal(slots);
  if (silentTicks > BLOCKED_TICKS) {
    blocked ??= import("./watchdog/blocked-attempt.ts").then(
      (module) => new module.BlockedAttempt(watched),
    );
    const attempt = await blocked;
    const ending = attempt.dueEnding(signal);
    if (ending && (pressedTwice || ++overdueTicks > GRACE_TICKS))
      return attempt.end(ending, signal);
  }
  setTimeout(tick, BEAT_MS, slots, watched);
}

/**
 * Makes Ctrl-C send SIGINT again. Reading the keys here would steal them from a password prompt.
 */
async function letCtrlCSignal(slots: Int32Array): Promise<void> {
  const { spawnSync } = await import("node:child_process");
  spawnSync("stty", ["isig"], { stdio: [0, "ignore", "ignore"] });
  Atomics.store(slots, Slot.terminalChanged, 1);
}
