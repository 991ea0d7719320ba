import type { Readable } from "node:stream";
import { LineSplitter } from "../lines.ts";

export interface Output {
  /** Leaving a `for await` early loses nothing: the next one goes on from there. */
  readonly lines: AsyncIterable<string>;
  /** Stops applying backpressure, so that what a dead process left in the pipe gets read. */
  drain(): void;
  /** Ends `lines` after the output that has been read. */
  close(): void;
}

/** Reads a process's standard output one chunk ahead of its reader. `onLines` sees every line. */
export function readOutput(stdout: Readable, onLines?: (lines: readonly string[]) => void): Output {
  const splitter = new LineSplitter();
  const batches: string[][] = [];
  let state: "open" | "draining" | "closed" = "open";
  let wake = () => {};

  function accept(lines: string[]): void {
    if (lines.length === 0) return;
    onLines?.(lines);
    batches.push(lines);
    if (state === "open") stdout.pause();
    wake();
  }

  async function* read(): AsyncGenerator<string> {
    while (batches.length > 0 || state !== "closed") {
      const batch = batches.shift();
      if (batch !== undefined) {
        yield* batch;
        continue;
      }
      stdout.resume();
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
  }

  stdout.on("data", (chunk: Buffer) => accept(splitter.push(chunk))).on("error", () => {});
  const reader = read();
  return {
    lines: { [Symbol.asyncIterator]: () => ({ next: () => reader.next() }) },
    drain() {
      state = "draining";
      stdout.resume();
    },
    close() {
      state = "closed";
      stdout.destroy();
      accept(splitter.finish());
      wake();
    },
  };
}
