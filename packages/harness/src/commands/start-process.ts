import { closeSync } from "node:fs";
import type { Readable } from "node:stream";
import type { StdoutStderrOption } from "execa";
import type { Environment } from "../contract.ts";
import { pipesEmptied } from "../processes/child.ts";
import type { Capture } from "./capture.ts";
import { openOutputPipes } from "./output-pipes.ts";

export interface Invocation {
  readonly command: string;
  readonly args: readonly string[];
  /** The whole environment. */
  readonly env: Environment;
}

export interface ProcessStart extends Invocation {
  readonly cwd: string;
  readonly input?: string;
}

export interface StartedProcess {
  /** It leads the process group of this number. */
  readonly pid: number;
  /** Unlike execa's own promise, this does not wait for a background process that has the pipes. */
  readonly exited: Promise<{ readonly code: number | null; readonly killedBy: string | null }>;
  kill(): void;
  /** Resolves when it has exited, and what has been printed so far is captured. */
  drained(): Promise<void>;
  /** As `drained`, and then lets go of its pipes. */
  stopReading(): Promise<void>;
}

const STREAMS = ["stdout", "stderr"] as const;

/** Rejects if it cannot start. Ending it is up to the caller. */
export async function startProcess(
  { command, args, env, cwd, input }: ProcessStart,
  capture: Capture,
): Promise<StartedProcess> {
  // Slow to load, and most runs have no command.
  const { execa } = await import("execa");
  const listeners = STREAMS.map((stream) => (chunk: Buffer) => capture.push(stream, chunk));
  const pipes = await openOutputPipes(listeners);
  const readers: Readable[] = pipes.map(({ reader }) => reader);
  const closed = readers.map(whenClosed);
  const [stdout, stderr] = pipes.map(({ descriptor }) => descriptor as StdoutStderrOption);
  try {
    const child = execa(command, args, {
      ...{ cwd, env, stdout, stderr },
      ...(input === undefined ? { stdin: "ignore" } : { input }),
      extendEnv: false,
      buffer: false,
      encoding: "buffer",
      reject: false,
      detached: true,
      cleanup: false,
    });
    if (child.pid === undefined) throw await child;
    for (const stream of STREAMS) {
      const own: Readable | null = child[stream];
      if (!own) continue;
      readers.push(own.on("data", (chunk: Buffer) => capture.push(stream, chunk)));
      closed.push(whenClosed(own));
    }
    const exited: StartedProcess["exited"] = new Promise((resolve) => {
      child.once("exit", (code, killedBy) => resolve({ code, killedBy }));
    });
    const drained = (): Promise<void> => exited.then(() => pipesEmptied(Promise.all(closed)));
    return {
      pid: child.pid,
      exited,
      kill: () => void child.kill("SIGKILL"),
      drained,
      async stopReading() {
        await drained();
        for (const reader of readers) reader.destroy();
      },
    };
  } finally {
    // With no child to hold them, the readers now reach their end and close.
    for (const { descriptor } of pipes) closeSync(descriptor);
  }
}

function whenClosed(stream: Readable): Promise<unknown> {
  return new Promise((resolve) => stream.once("close", resolve));
}
