const LF = 0x0a;
const MAX_LINE_BYTES = 64 * 1024 * 1024;

/**
 * The lines of a stream, read no faster than they are consumed. Only LF ends a line: `readline`
 * also splits on U+2028, which JSON leaves unescaped. A line is cut at 64 MiB.
 */
export async function* readLines(
  stream: AsyncIterable<Uint8Array | string>,
): AsyncIterable<string> {
  const splitter = new LineSplitter();
  for await (const chunk of stream) yield* splitter.push(chunk);
  yield* splitter.finish();
}

/** Splits before decoding: no byte of a longer UTF-8 character is an LF. */
export class LineSplitter {
  #parts: Uint8Array[] = [];
  #length = 0;

  /** The lines that this chunk completes. */
  push(chunk: Uint8Array | string): string[] {
    const bytes = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
    const lines: string[] = [];
    let start = 0;
    for (let end = bytes.indexOf(LF); end !== -1; end = bytes.indexOf(LF, start)) {
      this.#keep(bytes.subarray(start, end));
      lines.push(this.#take());
      start = end + 1;
    }
    this.#keep(bytes.subarray(start));
    return lines;
  }

  /** The last line, if no LF ended it. */
  finish(): string[] {
    return this.#length > 0 ? [this.#take()] : [];
  }

  #keep(bytes: Uint8Array): void {
    const part = bytes.subarray(0, MAX_LINE_BYTES - this.#length);
    if (part.length === 0) return;
    this.#parts.push(part);
    this.#length += part.length;
  }

  #take(): string {
    const line = Buffer.concat(this.#parts, this.#length).toString();
    this.#parts = [];
    this.#length = 0;
    return line;
  }
}
