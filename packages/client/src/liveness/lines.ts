import { connect, type Socket } from "node:net";
import type { AttemptProcess } from "@awf/core";
import { isThisMachine } from "./machine.ts";
import { POKE, poke } from "./probe.ts";
import { fitsAddress } from "./socket-address.ts";

const MOST_LINES = 32;

/**
 * A client's lasting connections to the attempts that it writes to. Making a connection costs as
 * much as a sync, and each message would otherwise make two. They keep no process alive.
 */
export class Lines {
  /** By token, oldest first. A line goes when its attempt hangs up. */
  readonly #lines = new Map<string, Socket>();
  #hasPoked = false;

  /** True only on proof: a write to a process that has died fails at once. */
  isAlive(attempt: AttemptProcess): boolean {
    return this.#write(attempt, " ");
  }

  /** As `poke`. */
  async poke(attempt: AttemptProcess | undefined): Promise<void> {
    if (!attempt || this.#write(attempt, POKE)) return;
    await poke(attempt);
    // Most clients are made for one call.
    if (this.#hasPoked) this.#open(attempt);
    this.#hasPoked = true;
  }

  close(): void {
    for (const line of this.#lines.values()) line.destroy();
  }

  /** Whether the system took `text` there and then. */
  #write({ token }: AttemptProcess, text: string): boolean {
    const line = this.#lines.get(token);
    if (!line?.writable || line.connecting || line.writableLength > 0) return false;
    line.write(text);
    return line.writable && line.writableLength === 0;
  }

  #open(attempt: AttemptProcess): void {
    const { token, socket } = attempt;
    if (this.#lines.has(token) || !isThisMachine(attempt) || !fitsAddress(socket)) return;
    if (this.#lines.size >= MOST_LINES) this.#lines.values().next().value?.destroy();
    const line = connect(socket).unref();
    line.on("error", () => undefined);
    line.on("close", () => this.#lines.delete(token));
    this.#lines.set(token, line);
  }
}
