import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chmodSync, mkdirSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { type AttemptProcess, AwfError, type Leases, messageOf } from "@awf/core";
import { startHeartbeat } from "./heartbeat.ts";
import { pidNamespace, removeSocket } from "./liveness.ts";
import { ensureMachineId } from "./machine.ts";
import { POKE } from "./probe.ts";
import { withSocketAddress } from "./socket-address.ts";

export interface AnnounceOptions {
  /** From `awfHome`. */
  readonly home: string;
  /** Another process has appended to the run. */
  readonly onPoke: () => void;
  /** A shared record's leases, which show other machines that the attempt is alive. */
  readonly leases?: Leases;
  /** The token of the lease that a worker already holds for this attempt. */
  readonly token?: string;
}

export interface Announcement {
  /** Identifies this process. Record it unchanged in the attempt's first entry. */
  readonly process: AttemptProcess;
  /** Call once the attempt's end is recorded. Until then the socket keeps the process alive. */
  close(): Promise<void>;
}

/** Opens the socket through which other processes notify an attempt, and check that it is alive. */
export async function announce(options: AnnounceOptions): Promise<Announcement> {
  const { home, onPoke, leases, token = randomUUID() } = options;
  const release = options.token === undefined ? await leases?.hold(token) : undefined;
  const folder = resolve(home, "coordinator");
  const socket = join(folder, `${process.pid}-${token.slice(0, 8)}.sock`);
  const callers = new Set<Socket>();
  const server = createServer((caller) => {
    callers.add(caller);
    caller.on("data", (data) => data.includes(POKE) && onPoke());
    caller.on("error", () => caller.destroy());
    caller.on("close", () => callers.delete(caller));
  });
  const stopHeartbeat = startHeartbeat(socket);
  const close = async () => {
    stopHeartbeat();
    // Remove the file first, since a socket that refuses connections marks a dead attempt.
    removeSocket(socket);
    for (const caller of callers) caller.destroy();
    await new Promise((closed) => server.close(closed));
    await release?.();
  };

  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
    await withSocketAddress(socket, (address) => once(server.listen(address), "listening"));
    chmodSync(socket, 0o600);
  } catch (cause) {
    await close();
    throw new AwfError(
      "unreachable",
      `awf cannot open its socket in ${folder} (${messageOf(cause)}). Set AWF_HOME to a local folder that you may write to.`,
      { cause },
    );
  }
  // A failed accept, as when file descriptors run out, loses one notice. It must not end the
  // attempt.
  server.on("error", () => undefined);

  const announced: AttemptProcess = {
    host: hostname(),
    machine: ensureMachineId(home),
    pid: process.pid,
    pidNamespace: pidNamespace(),
    socket,
    token,
  };
  return { process: announced, close };
}
