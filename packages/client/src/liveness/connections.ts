import type { Socket } from "node:net";
import type { AttemptProcess } from "@awf/core";
import { isThisMachine } from "./machine.ts";
import { connectTo, POKE, poke } from "./probe.ts";

const MOST_CONNECTIONS = 32;

/**
 * A client's lasting connections to the attempts that it writes to. Making a connection costs as
 * much as a sync, and each message would otherwise make two. They keep no process alive.
 */
export class Connections {
  /** By token, oldest first. A connection goes when its attempt hangs up. */
  readonly #open = new Map<string, Socket>();
  #closed = false;

  /** True only on proof: a process that has died accepts no connection, and a write to it fails. */
  async isAlive(attempt: AttemptProcess): Promise<boolean> {
    const { token, socket } = attempt;
    if (this.#open.has(token)) return this.#write(attempt, " ");
    const connection = isThisMachine(attempt) ? await connectTo(socket) : "unknown";
    if (typeof connection === "string") return false;
    this.#keep(token, connection);
    return true;
  }

  /** As `poke`. */
  async poke(attempt: AttemptProcess | undefined): Promise<void> {
    if (attempt && !this.#write(attempt, POKE)) await poke(attempt);
  }

  /** Calls that are under way, or made later, keep no connection. */
  close(): void {
    this.#closed = true;
    for (const token of this.#open.keys()) this.#drop(token);
  }

  /** Whether the system took `text` there and then. */
  #write({ token }: AttemptProcess, text: string): boolean {
    const connection = this.#open.get(token);
    if (connection?.writable) connection.write(text);
    if (connection?.writable && connection.writableLength === 0) return true;
    // A write that waits, as for a suspended attempt, would keep this process alive.
    this.#drop(token);
    return false;
  }

  #keep(token: string, connection: Socket): void {
    // Another call may have connected meanwhile.
    if (this.#closed || this.#open.has(token)) return void connection.destroy();
    const [oldest] = this.#open.keys();
    if (oldest !== undefined && this.#open.size >= MOST_CONNECTIONS) this.#drop(oldest);
    connection.on("close", () => this.#open.get(token) === connection && this.#drop(token));
    this.#open.set(token, connection.unref());
  }

  #drop(token: string): void {
    this.#open.get(token)?.destroy();
    this.#open.delete(token);
  }
}
