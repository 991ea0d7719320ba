import { connect } from "node:net";
import type { AttemptProcess } from "@awf/core";
import { isThisMachine } from "./machine.ts";
import { withSocketAddress } from "./socket-address.ts";

const TIMEOUT_MS = 1000;

/** On an attempt's socket, this says that the run has new entries. */
export const POKE = "\n";

/** `unknown`: the socket is missing, forbidden or busy. */
export type ProbeResult = "accepted" | "refused" | "unknown";

/** Connects, writes `message` and disconnects, without waiting for an answer. Never rejects. */
export function probe(socket: string, message = ""): Promise<ProbeResult> {
  const call = (address: string) =>
    new Promise<ProbeResult>((resolve) => {
      const connection = connect(address);
      const finish = (result: ProbeResult) => {
        connection.destroy();
        resolve(result);
      };
      connection.setTimeout(TIMEOUT_MS, () => finish("unknown"));
      connection.on("connect", () => connection.end(message, () => finish("accepted")));
      connection.on("error", ({ code }: NodeJS.ErrnoException) =>
        finish(code === "ECONNREFUSED" ? "refused" : "unknown"),
      );
    });
  return withSocketAddress(socket, call).catch(() => "unknown");
}

/** Tells an attempt to read its new entries. This only saves time: it also watches the record. */
export async function poke(attempt: AttemptProcess | undefined): Promise<void> {
  if (attempt && isThisMachine(attempt)) await probe(attempt.socket, POKE);
}
