// What the machine takes for the least that a measure could do. Each gives a sampler, in ms.
import { once } from "node:events";
import { fsyncSync, openSync, writeSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { callCommand, here, start } from "./processes.mjs";
import { time } from "./sampling.mjs";

const ENTRY = "x".repeat(200);
const WRITES = 500;

async function meanOfWrites(write) {
  const total = await time(() => {
    for (let n = 0; n < WRITES; n++) write();
  });
  return total / WRITES;
}

export function syncedAppend(folder) {
  const file = openSync(join(folder, "appends"), "a");
  return () =>
    meanOfWrites(() => {
      writeSync(file, ENTRY);
      fsyncSync(file);
    });
}

/** Nothing on a Node without its own SQLite. */
export function syncedCommit(folder) {
  const sqlite = process.getBuiltinModule("node:sqlite");
  if (!sqlite) return () => undefined;
  const database = new sqlite.DatabaseSync(join(folder, "commits.db"));
  database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (entry)");
  const insert = database.prepare("INSERT INTO t VALUES (?)");
  return () => meanOfWrites(() => insert.run(ENTRY));
}

export async function socketRoundTrip(folder) {
  const path = join(folder, "echo.sock");
  await start(callCommand(here("floors.mjs"), "echo", [path]), { ipc: true }).next();
  const socket = connect(path);
  return () => time(() => socket.write("x") && once(socket, "data"));
}

export function echo(path) {
  const server = createServer((socket) => socket.pipe(socket));
  return once(
    server.listen(path, () => process.send("listening")),
    "close",
  );
}
