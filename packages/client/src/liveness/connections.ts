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

  close(): void {
    for (const connection of this.#open.values()) connection.destroy();
  }

  /** Whether the system took `text` there and then. */
  #write({ token }: AttemptProcess, text: string): boolean {
    const connection = this.#open.get(token);
    if (!connection?.writable || connection.writableLength > 0) return false;
    connection.write(text);
    return connection.writable && connection.writableLength === 0;
  }

  #keep(token: string, connection: Socket): void {
    // Another call has connected meanwhile.
    if (this.#open.has(token)) return void connection.destroy();
    if (this.#open.size >= MOST_CONNECTIONS) this.#open.values().next().value?.destroy();
    connection.on("close", () => this.#open.delete(token));
    this.#open.set(token, connection.unref());
  }
}
