// What the machine takes for the least that a measure could do. Each gives a sampler, in ms.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { openDatabase } from "../open-database.mjs";
import { callCommand, here, start } from "./processes.mjs";
import { time } from "./sampling.mjs";

const ENTRY = "x".repeat(200);

/**
 * The mean of `count` commits.
 * @param {string} folder
 * @param {number} count
 */
export function syncedCommit(folder, count) {
  const database = openDatabase(join(folder, "commits.db"));
  database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (entry)");
  const insert = database.prepare("INSERT INTO t VALUES (?)");
  const commitAll = () => {
    for (let n = 0; n < count; n++) insert.run(ENTRY);
  };
  return async () => (await time(commitAll)) / count;
}

/** @param {string} folder */
export async function socketRoundTrip(folder) {
  const path = join(folder, "echo.sock");
  await start(callCommand(here("floors.mjs"), "echo", [path]), { ipc: true }).next();
  const socket = connect(path);
  return () => time(() => socket.write("x") && once(socket, "data"));
}

/** @param {string} path */
export function echo(path) {
  const server = createServer((socket) => socket.pipe(socket));
  return once(
    server.listen(path, () => process.send?.("listening")),
    "close",
  );
}
