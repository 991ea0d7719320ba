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
  /** Also the id of the process group that the process leads. */
  readonly pid: number;
  /**
   * Unlike execa's promise, this does not wait for a background process that holds the pipes open.
   */
  readonly exited: Promise<{ readonly code: number | null; readonly killedBy: string | null }>;
  kill(): void;
  /** Resolves when the process has exited, and its output so far has been captured. */
  drained(): Promise<void>;
  /** Like `drained`, and then closes the pipes. */
  stopReading(): Promise<void>;
}

const STREAMS = ["stdout", "stderr"] as const;

/** Rejects if the process cannot start. The caller must end the process. */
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
    // Close our write ends, so that the readers see end-of-file once the child has closed its own.
    for (const { descriptor } of pipes) closeSync(descriptor);
  }
}

function whenClosed(stream: Readable): Promise<unknown> {
  return new Promise((resolve) => stream.once("close", resolve));
}
