import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "@awf/core";
import { Tail } from "./tail.ts";

const KEPT_BYTES = 64 * 1024;

export interface CommandOutput {
  /** The last 64 KiB of each stream. */
  readonly stdout: string;
  readonly stderr: string;
  /** The last 64 KiB of both streams, interleaved as they arrived. */
  readonly output: string;
}

/** Keeps the end of a command's output in memory, and all of it in `file`. */
export class Capture {
  readonly #tails = {
    stdout: new Tail(KEPT_BYTES),
    stderr: new Tail(KEPT_BYTES),
    output: new Tail(KEPT_BYTES),
  };
  #descriptor: number | undefined;
  #unsaved: string | undefined;

  constructor(file?: string) {
    if (file === undefined) return;
    this.#saving(() => {
      mkdirSync(dirname(file), { recursive: true });
      this.#descriptor = openSync(file, "w", 0o600);
    });
  }

  /** Why the file lacks some of the output. A full disk does not fail the command. */
  get unsaved(): string | undefined {
    return this.#unsaved;
  }

  /** Writes synchronously, so a slow disk slows the command down and nothing queues in memory. */
  push(stream: "stdout" | "stderr", chunk: Buffer): void {
    this.#tails[stream].push(chunk);
    this.#tails.output.push(chunk);
    const descriptor = this.#descriptor;
    if (descriptor !== undefined) this.#saving(() => writeFileSync(descriptor, chunk));
  }

  /** The output so far, with `lastLine` appended to its standard error. */
  read(lastLine?: string): CommandOutput {
    const { stdout, stderr, output } = this.#tails;
    if (lastLine !== undefined) for (const tail of [stderr, output]) tail.pushLine(lastLine);
    return { stdout: stdout.text(), stderr: stderr.text(), output: output.text() };
  }

  close(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    if (descriptor !== undefined) this.#saving(() => closeSync(descriptor));
  }

  #saving(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.#unsaved ??= messageOf(error);
      this.close();
    }
  }
}
