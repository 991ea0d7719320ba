import { connect, type Socket } from "node:net";
import type { AttemptProcess } from "@awf/core";
import { isThisMachine } from "./machine.ts";
import { withSocketAddress } from "./socket-address.ts";

const TIMEOUT_MS = 1000;

/** On an attempt's socket, this says that the run has new entries. */
export const POKE = "\n";

/** `unknown`: the socket is missing, forbidden or busy. */
type Unanswered = "refused" | "unknown";

/** Never rejects, and neither does the connection throw. */
export function connectTo(socket: string): Promise<Socket | Unanswered> {
  const call = (address: string) =>
    new Promise<Socket | Unanswered>((resolve) => {
      const connection = connect(address);
      const timer = setTimeout(() => connection.destroy(new Error("timed out")), TIMEOUT_MS);
      const finish = (result: Socket | Unanswered) => {
        clearTimeout(timer);
        resolve(result);
      };
      connection.on("connect", () => finish(connection));
      connection.on("error", ({ code }: NodeJS.ErrnoException) =>
        finish(code === "ECONNREFUSED" ? "refused" : "unknown"),
      );
    });
  return withSocketAddress(socket, call).catch(() => "unknown");
}

/** Connects, writes `message` and disconnects, without waiting for an answer. Never rejects. */
export async function probe(socket: string, message = ""): Promise<"accepted" | Unanswered> {
  const connection = await connectTo(socket);
  if (typeof connection === "string") return connection;
  // A new connection has room for the message, so the system takes it at once.
  await new Promise((written) => connection.write(message, written));
  connection.destroy();
  return "accepted";
}

/** Tells an attempt to read its new entries. This only saves time: it also watches the record. */
export async function poke(attempt: AttemptProcess | undefined): Promise<void> {
  if (attempt && isThisMachine(attempt)) await probe(attempt.socket, POKE);
}
