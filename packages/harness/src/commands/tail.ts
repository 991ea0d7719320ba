/** The last bytes of a stream, in a buffer that never grows. */
export class Tail {
  readonly #ring: Buffer;
  #seen = 0;

  constructor(bytes: number) {
    this.#ring = Buffer.allocUnsafe(bytes);
  }

  push(chunk: Buffer): void {
    const size = this.#ring.length;
    const kept = chunk.subarray(-size);
    const start = (this.#seen + chunk.length - kept.length) % size;
    const copied = kept.copy(this.#ring, start);
    kept.copy(this.#ring, 0, copied);
    this.#seen += chunk.length;
  }

  /** Appends `text` as a whole line, after a line break if the stream stopped in mid-line. */
  pushLine(text: string): void {
    const last = this.#ring[(this.#seen - 1) % this.#ring.length];
    this.push(Buffer.from(`${last === undefined || last === 0x0a ? "" : "\n"}${text}\n`));
  }

  /** As UTF-8. A character whose first bytes were dropped is left out. */
  text(): string {
    const size = this.#ring.length;
    if (this.#seen <= size) return this.#ring.toString("utf8", 0, this.#seen);
    const oldest = this.#seen % size;
    const bytes = Buffer.concat([this.#ring.subarray(oldest), this.#ring.subarray(0, oldest)]);
    let start = 0;
    while (start < 3 && ((bytes[start] ?? 0) & 0xc0) === 0x80) start++;
    return bytes.toString("utf8", start);
  }
}
