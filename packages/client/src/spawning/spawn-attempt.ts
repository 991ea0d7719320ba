import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import type { Answer, AnswerMessage, Handover } from "./handover.ts";
import { wakeArguments } from "./wake-arguments.ts";

export interface SpawnOptions {
  readonly node: string;
  /** The path of the `awf` command's script. */
  readonly awf: string;
  /** Default: this process's. */
  readonly cwd?: string;
  /** Default: this process's. */
  readonly env?: NodeJS.ProcessEnv;
}

export interface Spawned<Result> {
  readonly pid: number;
  /** The file for the process's output. A preview has none. */
  readonly logFile?: string;
  /** Resolves when the process exits, with words that say how. */
  readonly exited: Promise<string>;
  /** Resolves to `undefined` if the process exits without answering. */
  readonly answer: Promise<Answer<Result> | undefined>;
  /** Asks the process to interrupt its attempt and exit. */
  windDown(): void;
  /**
   * Lets this process exit before the child. A preview, or a worker's attempt, then ends at once.
   */
  release(): void;
}

/** Starts a process of the `awf` command and hands it its task. Rejects if it cannot be started. */
export async function spawnAttempt<Result = never>(
  handover: Handover,
  { node, awf, cwd, env }: SpawnOptions,
): Promise<Spawned<Result>> {
  const text = JSON.stringify(handover);
  const logFile =
    handover.task === "wake" || handover.task === "start" ? wakeLogOf(handover) : undefined;
  const log = logFile === undefined ? undefined : openSync(logFile, "a", 0o600);
  const words = handover.task === "wake" ? wakeArguments(handover) : ["--attempt"];
  const debugOutput = process.env.AWF_DEBUG ? "inherit" : "ignore";
  // The channel carries the answer, and tells the process when this one has gone.
  const channel = handover.task === "wake" && !handover.worker ? [] : (["ipc"] as const);
  let child: ChildProcess;
  try {
    child = spawn(node, [awf, ...words], {
      cwd,
      env: log === undefined ? env : withoutTreeMarks(env ?? process.env),
      // Otherwise a Ctrl-C that is meant for this process would cancel the run.
      detached: log !== undefined,
      stdio: ["pipe", log ?? "ignore", log ?? debugOutput, ...channel],
    });
  } finally {
    if (log !== undefined) closeSync(log);
  }

  const exited = new Promise<string>((resolve) =>
    child.on("exit", (code, signal) =>
      resolve(`its process ended (${signal ?? `exit code ${code}`})`),
    ),
  );
  const answer = new Promise<Answer<Result> | undefined>((resolve) => {
    child.on("message", (message: Partial<AnswerMessage<Result>> | null) => {
      if (message?.awfAnswer) resolve(message.awfAnswer);
    });
    child.on("disconnect", () => resolve(undefined));
  });
  // A process that ends without reading is reported by `exited`.
  child.stdin?.on("error", () => undefined).end(text);
  await once(child, "spawn");
  return {
    pid: child.pid as number,
    logFile,
    exited,
    answer,
    windDown: () => void child.kill("SIGTERM"),
    release() {
      if (child.connected) child.disconnect();
      child.unref();
    },
  };
}

/** Drops the variables that make a process end with the agent or step that started it. */
function withoutTreeMarks(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith("AWF_TREE_")));
}

/** The log file for a run's background attempts. Creates the run's folder if needed. */
export function wakeLogOf({ runRoot, ref }: { runRoot: string; ref: string }): string {
  const folder = join(runRoot, ref);
  mkdirSync(folder, { recursive: true });
  return join(folder, "wake.log");
}
