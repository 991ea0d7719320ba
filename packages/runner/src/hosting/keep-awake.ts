import { type ChildProcess, spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { RunState } from "@awf/core";
import { type Environment, findExecutable } from "@awf/harness";

/** The inhibitor is kept this long after a turn, so that consecutive turns share one process. */
const LINGER_MS = 1000;

const WHO = ["--who=awf", "--why=An agent is working"];
/** The arguments to try, in order. GNOME heeds only `sleep`, which a login over SSH is refused. */
const INHIBITORS = {
  caffeinate: [["-i"]],
  "systemd-inhibit": [
    ["--what=idle:sleep", ...WHO],
    ["--what=idle", ...WHO],
  ],
};

/**
 * Keeps the machine from idle sleep while an agent works. The system's inhibitor runs `cat` on a
 * pipe from this process, so the inhibitor exits however this process ends.
 */
export class KeepAwake {
  readonly #env: Environment;
  readonly #warn: (message: string) => void;
  #gaveUp: boolean;
  #holding: AbortController | undefined;
  #linger: NodeJS.Timeout | undefined;

  constructor(env: Environment, warn: (message: string) => void) {
    this.#env = env;
    this.#warn = warn;
    this.#gaveUp = env.AWF_KEEP_AWAKE === "0";
  }

  /** Call with each new state of the run. */
  follow(state: Pick<RunState, "agents" | "asked">): void {
    if (this.#gaveUp) return;
    if (!someoneWorks(state)) {
      if (this.#holding) this.#linger ??= setTimeout(() => this.release(), LINGER_MS).unref();
      return;
    }
    this.#stopLingering();
    if (this.#holding) return;
    this.#holding = new AbortController();
    void this.#hold(this.#holding.signal);
  }

  release(): void {
    this.#stopLingering();
    this.#holding?.abort();
    this.#holding = undefined;
  }

  #stopLingering(): void {
    clearTimeout(this.#linger);
    this.#linger = undefined;
  }

  async #hold(released: AbortSignal): Promise<void> {
    const name = process.platform === "darwin" ? "caffeinate" : "systemd-inhibit";
    const program = await findExecutable(name, this.#env);
    // A container may have the program but no systemd, so give up silently. A copy elsewhere may
    // still work.
    if (!canSleep() && (!program || ["/usr/bin", "/bin"].includes(dirname(program)))) {
      this.#gaveUp = true;
      return;
    }
    let why = `${name} is not on PATH`;
    for (const args of program ? INHIBITORS[name] : []) {
      if (released.aborted) return;
      why = `${name}: ${await runUntil(released, program as string, [...args, "cat"], this.#env)}`;
    }
    if (released.aborted || this.#gaveUp) return;
    this.#gaveUp = true;
    this.#warn(
      `The machine may sleep while agents work (${why}). Turn off its idle sleep, and set AWF_KEEP_AWAKE=0 to hide this.`,
    );
  }
}

/** An agent that waits in its turn for a person's answer is not at work. */
function someoneWorks({ agents, asked }: Pick<RunState, "agents" | "asked">): boolean {
  const asks = (key: string) => [...asked.values()].some(({ from }) => from === key);
  for (const [key, { turn }] of agents) if (turn !== undefined && !asks(key)) return true;
  return false;
}

function canSleep(): boolean {
  if (process.platform === "darwin") return true;
  try {
    return existsSync("/run/systemd/system") && /\w/.test(readFileSync("/sys/power/state", "utf8"));
  } catch {
    return false;
  }
}

/** Resolves when the program has ended, with the reason. */
function runUntil(
  released: AbortSignal,
  program: string,
  args: readonly string[],
  env: Environment,
): Promise<string> {
  return new Promise((resolve) => {
    let child: ChildProcess;
    try {
      // In a session of its own, it gets no Ctrl-C, and has no terminal to ask for a password on.
      child = spawn(program, args, {
        env,
        cwd: "/",
        detached: true,
        stdio: ["pipe", "ignore", "pipe"],
      });
    } catch (error) {
      return resolve(String(error));
    }
    let said = "";
    child.stderr?.on("data", (text) => {
      said += text;
    });
    child.on("error", ({ message }) => resolve(message));
    child.on("close", (code, signal) =>
      resolve(said.trim().split("\n")[0] || `it ended with ${signal ?? `exit code ${code}`}`),
    );
    released.addEventListener("abort", () => child.stdin?.destroy());
  });
}
