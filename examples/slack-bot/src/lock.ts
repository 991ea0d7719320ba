import { once } from "node:events";
import { rmSync } from "node:fs";
import { connect, createServer } from "node:net";

/** Two bots in one folder would post everything twice. A socket, unlike a pid, dies with its owner. */
export async function lock(socket: string): Promise<void> {
  const caller = connect(socket);
  const held = await once(caller, "connect").then(
    () => true,
    () => false,
  );
  caller.destroy();
  if (held) throw new Error("A Slack bot is already running in this folder. Stop it first.");
  rmSync(socket, { force: true });
  await once(createServer((other) => other.destroy()).listen(socket), "listening");
}
