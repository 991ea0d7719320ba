import { once } from "node:events";
import { chmodSync, lstatSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import {
  type ServiceRequest,
  serviceFolder,
  serviceSocket,
  withSocketAddress,
} from "@awf/client/internal/service";

export interface Listener {
  /** False once another service has taken the socket's name, or awf's home is gone. */
  isCurrent(): boolean;
  /** Resolves once the answers that are under way have been sent. */
  close(): Promise<void>;
}

const REQUEST_TIMEOUT_MS = 3000;

/**
 * Opens the service's socket. The socket is bound under a temporary name and then renamed. If two
 * services start at once, one ends up with the name, and the other can see that it lost.
 */
export async function listen(answer: (request: ServiceRequest) => unknown): Promise<Listener> {
  const folder = serviceFolder();
  const socket = serviceSocket();
  const server = createServer({ allowHalfOpen: true }, (caller) => {
    let request = "";
    caller.setTimeout(REQUEST_TIMEOUT_MS, () => caller.destroy());
    caller.on("error", () => caller.destroy());
    caller.setEncoding("utf8").on("data", (text: string) => (request += text));
    caller.on("end", () => {
      try {
        caller.end(JSON.stringify(answer(JSON.parse(request))) ?? "");
      } catch {
        // Hang up on a request that this version cannot read. The caller sees that as no answer.
        caller.destroy();
      }
    });
  });

  mkdirSync(folder, { recursive: true, mode: 0o700 });
  chmodSync(folder, 0o700);
  const draft = join(folder, `${process.pid}.new`);
  rmSync(draft, { force: true });
  await withSocketAddress(draft, (address) => once(server.listen(address), "listening"));
  chmodSync(draft, 0o600);
  const { ino } = lstatSync(draft);
  renameSync(draft, socket);
  // A failed accept costs one caller its answer, and must not end the service.
  server.on("error", () => undefined);

  const isCurrent = () => lstatSync(socket, { throwIfNoEntry: false })?.ino === ino;
  return {
    isCurrent,
    close() {
      if (isCurrent()) rmSync(socket, { force: true });
      return new Promise((closed) => server.close(() => closed()));
    },
  };
}
