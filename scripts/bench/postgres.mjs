import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";

const DEBIAN = "/usr/lib/postgresql";

/** The folder of the Postgres server's programs. */
export function findPostgres() {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((v) => join(DEBIAN, v, "bin")) : [];
  const found = [...process.env.PATH.split(delimiter), ...debian.reverse()].find((folder) =>
    ["initdb", "pg_ctl", "postgres"].every((name) => existsSync(join(folder, name))),
  );
  if (found) return found;
  throw new Error(
    "DBOS needs a Postgres server, and initdb is not on PATH. Install `postgresql` from your " +
      "system's packages or conda-forge, or pass --no-peers.",
  );
}

/** Starts a new server on loopback, which stops when this process does, and gives its URL. */
export async function startPostgres({ folder, postgres }) {
  const cwd = join(folder, "postgres");
  const password = randomUUID();
  mkdirSync(cwd);
  writeFileSync(join(cwd, "password"), password);
  // Postgres refuses to run as root.
  const nobody = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  if (nobody) {
    for (const path of [cwd, join(cwd, "password")]) chownSync(path, nobody.uid, nobody.gid);
  }
  const run = (program, ...args) =>
    execFileSync(join(postgres, program), ["-D", "data", ...args], { cwd, ...nobody });

  const port = await freePort();
  run("initdb", "--no-sync", "--username=bench", "--auth=password", "--pwfile=password");
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=`;
  run("pg_ctl", "--log=log", "-o", settings, "start");
  process.on("exit", () => run("pg_ctl", "--mode=immediate", "stop"));
  return `postgresql://bench:${password}@127.0.0.1:${port}/dbos`;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
