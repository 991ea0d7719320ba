import { StringDecoder } from "node:string_decoder";
import { escapeControls } from "@awf/core/internal";
import { jsonLine } from "./visible.ts";

const COLOURS: Record<string, number> = { "●": 36, "▶": 34, "✓": 32, "✗": 31, "!": 33 };
const LEADING_MARK = /^[●▶✓✗!](?= )/gm;

export function colourMarks(text: string): string {
  return text.replace(LEADING_MARK, (mark) => `\x1b[${COLOURS[mark]}m${mark}\x1b[39m`);
}

/**
 * Standard output or error. All that awf prints passes through here, which escapes control
 * characters.
 */
export class Output {
  readonly #stream: NodeJS.WriteStream;
  /** Bound now, since `divertStdout` replaces the stream's own. */
  readonly #write: (text: string | Uint8Array, done: () => void) => void;
  #sink: ((text: string) => void) | undefined;
  #written: Promise<void> = Promise.resolve();
  /**
   * Resolves when the stream stops taking writes: with `undefined` if the reader left, or else the
   * error.
   */
  readonly closed: Promise<Error | undefined>;

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream;
    this.#write = stream.write.bind(stream);
    this.closed = new Promise((resolve) => {
      stream.on("error", (error: NodeJS.ErrnoException) => {
        const readerLeft = ["EPIPE", "ECONNRESET", "EIO"].includes(error.code ?? "");
        resolve(readerLeft ? undefined : error);
      });
    });
  }

  lines(lines: readonly string[]): void {
    if (lines.length === 0) return;
    const text = escapeControls(lines.join("\n"));
    const coloured = this.#stream.isTTY && this.#stream.hasColors();
    this.#send(coloured ? colourMarks(text) : text);
  }

  /** Writes without escaping or diverting, for the live view's escape codes and for a patch. */
  raw(text: string | Uint8Array): void {
    this.#queue(text);
  }

  /**
   * Sends whatever any code writes to the stream to `sink` instead. Returns the function that
   * undoes this.
   */
  divert(sink: (text: string) => void): () => void {
    const { write } = this.#stream;
    const decoder = new StringDecoder();
    this.#sink = sink;
    this.#stream.write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
      sink(typeof chunk === "string" ? chunk : decoder.write(chunk));
      const done = rest.at(-1);
      if (typeof done === "function") process.nextTick(done);
      return true;
    };
    return () => {
      this.#sink = undefined;
      this.#stream.write = write;
    };
  }

  /** One line for each document. */
  json(documents: readonly unknown[]): void {
    if (documents.length > 0) this.#send(documents.map(jsonLine).join("\n"));
  }

  /**
   * Resolves once everything written to the stream, by any code, has been flushed or has failed.
   */
  async drained(): Promise<void> {
    if (this.#stream.writableLength > 0) this.#queue("");
    await this.#written;
  }

  #send(text: string): void {
    if (this.#sink) this.#sink(`${text}\n`);
    else this.#queue(`${text}\n`);
  }

  #queue(text: string | Uint8Array): void {
    this.#written = new Promise((resolve) => this.#write(text, resolve));
  }
}

export const stdout: Output = new Output(process.stdout);
export const stderr: Output = new Output(process.stderr);

/** From now on, what other code writes to `process.stdout` goes to standard error. */
export function divertStdout(): void {
  process.stdout.write = process.stderr.write.bind(process.stderr);
}
