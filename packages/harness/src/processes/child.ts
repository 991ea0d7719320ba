import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { Exit, HarnessProcess } from "../contract.ts";
import { readOutput } from "./output.ts";
import { sweep } from "./sweep.ts";

const STDERR_BYTES = 4096;
const DRAIN_MS = 20;

export interface Supervision {
  readonly mark: string;
  /** The process group that the child leads. */
  readonly group: number;
  readonly onLines: ((lines: readonly string[]) => void) | undefined;
}

export function superviseChild(
  child: ChildProcessWithoutNullStreams,
  { mark, group, onLines }: Supervision,
): HarnessProcess {
  const output = readOutput(child.stdout, onLines);
  let stderr = Buffer.alloc(0);
  child.stderr.on("data", (chunk: Buffer) => {
    stderr = Buffer.concat([stderr, chunk]).subarray(-STDERR_BYTES);
  });
  for (const source of [child, child.stdin, child.stderr]) source.on("error", () => {});

  const exited = new Promise<Exit>((resolve) => {
    child.once("exit", async (code, signal) => {
      output.drain();
      await pipesEmptied(new Promise((closed) => child.once("close", closed)));
      output.close();
      child.stderr.destroy();
      resolve({ code, signal, stderr: stderr.toString() });
    });
  });

  async function endTree(): Promise<void> {
    await sweep(mark, [group]);
    // Does nothing unless the sweep could not run.
    child.kill("SIGKILL");
    await exited;
  }

  let ended: Promise<void> | undefined;
  return {
    lines: output.lines,
    exited,
    write: (text) => void child.stdin.write(text),
    closeInput: () => void child.stdin.end(),
    end: () => (ended ??= endTree()),
  };
}

/** A process that never ran, and gives the reason as its standard error. */
export function unstarted(reason: string | Promise<string>): HarnessProcess {
  return {
    lines: (async function* () {})(),
    exited: Promise.resolve(reason).then((stderr) => ({ code: null, signal: null, stderr })),
    write() {},
    closeInput() {},
    async end() {},
  };
}

/**
 * Resolves once an exited child's output has been read. A descendant may hold the pipes open for
 * ever, so this does not wait long for `closed`. All that the child wrote is already in the pipes,
 * and the event loop's next pass after the timer reads it.
 */
export async function pipesEmptied(closed: Promise<unknown>): Promise<void> {
  await Promise.race([closed, setTimeout(DRAIN_MS)]);
  await setImmediate();
}
