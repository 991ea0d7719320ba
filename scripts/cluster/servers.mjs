// A throwaway Postgres, PgBouncer and Temporal dev server, each on a free port of loopback.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { requirePrograms } from "./programs.mjs";

/** @typedef {{ stop(signal: NodeJS.Signals): Promise<void> }} Served */

const HOST = "127.0.0.1";

/** A `detached` server does not hear the terminal's Ctrl-C. Its files go in a folder in `parent`. */
export async function startPostgres({ detached = false, parent = tmpdir() } = {}) {
  const bin = requirePrograms("postgres");
  const folder = mkdtempSync(join(parent, "awf-postgres-"));
  const data = join(folder, "data");
  const password = randomBytes(12).toString("hex");
  const port = await freePort();
  const user = notRoot();
  const options = { ...user, cwd: folder, env: { LC_ALL: "C" } };
  /** @type {Served | undefined} */
  let server;

  const postgres = {
    url: `postgres://awf:${password}@${HOST}:${port}/postgres`,
    async start() {
      const settings = [`listen_addresses=${HOST}`, `port=${port}`, "unix_socket_directories="];
      const words = ["-D", data, ...settings.flatMap((setting) => ["-c", setting])];
      server = await serve(
        join(bin, "postgres"),
        words,
        { ...options, detached },
        "ready to accept connections",
      );
    },
    /** With no checkpoint and no goodbye, so that the next start has to recover from its log. */
    crash: () => server?.stop("SIGQUIT"),
    async stop() {
      await server?.stop("SIGQUIT");
      rmSync(folder, { recursive: true, force: true });
    },
  };

  try {
    writeFileSync(join(folder, "password"), password);
    if (user)
      for (const path of [folder, join(folder, "password")]) chownSync(path, user.uid, user.gid);
    const login = ["--username=awf", "--pwfile=password", "--auth=scram-sha-256"];
    const words = ["-D", data, ...login, "--encoding=UTF8", "--no-sync"];
    const { error, status, stderr } = spawnSync(join(bin, "initdb"), words, options);
    if (error && "code" in error && error.code === "EACCES")
      throw new Error(`As root, Postgres is run as nobody, who cannot reach ${bin}.`);
    if (status !== 0) throw new Error(`initdb failed: ${error?.message ?? stderr}`);
    await postgres.start();
    return postgres;
  } catch (error) {
    await postgres.stop();
    throw error;
  }
}

/**
 * In front of the Postgres at `url`. `settings` are lines of its `[pgbouncer]` section.
 * @param {string} url
 * @param {string[]} settings
 */
export async function startPgBouncer(url, settings = []) {
  const program = join(requirePrograms("pgbouncer"), "pgbouncer");
  const folder = mkdtempSync(join(tmpdir(), "awf-pgbouncer-"));
  const target = new URL(url);
  const port = await freePort();
  const user = notRoot();
  const lines = [
    ...["[databases]", `postgres = host=${target.hostname} port=${target.port}`, "[pgbouncer]"],
    ...[`listen_addr = ${HOST}`, `listen_port = ${port}`, "unix_socket_dir ="],
    ...["auth_type = scram-sha-256", "auth_file = users", ...settings],
  ];
  /** @type {Served | undefined} */
  let server;
  const stop = async () => {
    await server?.stop("SIGKILL");
    rmSync(folder, { recursive: true, force: true });
  };
  try {
    writeFileSync(join(folder, "users"), `"${target.username}" "${target.password}"\n`);
    writeFileSync(join(folder, "pgbouncer.ini"), `${lines.join("\n")}\n`);
    if (user)
      for (const name of ["", "users", "pgbouncer.ini"])
        chownSync(join(folder, name), user.uid, user.gid);
    const options = { ...user, cwd: folder, env: {} };
    server = await serve(program, ["pgbouncer.ini"], options, "process up");
    return { url: Object.assign(target, { port }).href, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** A `durable` one keeps its workflows through a restart, and is slower. */
export async function startTemporal({ detached = false, durable = false } = {}) {
  const program = join(requirePrograms("temporal"), "temporal");
  const home = mkdtempSync(join(tmpdir(), "awf-temporal-"));
  const port = await freePort();
  const address = `${HOST}:${port}`;
  const settings = [
    "frontend.enableServerVersionCheck=false",
    // With so few workers, more partitions only leave tasks where nobody polls.
    "matching.numTaskqueueReadPartitions=1",
    "matching.numTaskqueueWritePartitions=1",
  ];
  const words = [
    ...["server", "start-dev", "--headless", "--ip", HOST, "--port", String(port)],
    ...settings.flatMap((setting) => ["--dynamic-config-value", setting]),
    ...(durable ? ["--db-filename", join(home, "temporal.db")] : []),
  ];
  const options = { detached, env: { HOME: home, TEMPORAL_VERSION_CHECK_DISABLED: "1" } };
  /** @type {Served | undefined} */
  let server;
  const temporal = {
    address,
    async start() {
      server = await serve(program, words, options, `:${port}`);
    },
    crash: () => server?.stop("SIGKILL"),
    async stop() {
      await temporal.crash();
      rmSync(home, { recursive: true, force: true });
    },
  };
  await temporal.start();
  return temporal;
}

/**
 * Resolves once the program has printed `ready`. It is stopped when this process exits.
 * @param {string} program
 * @param {string[]} words
 * @param {import("node:child_process").SpawnOptions} options
 * @param {string} ready
 * @param {(text: string) => void} onOutput
 * @returns {Promise<Served>}
 */
export async function serve(program, words, options, ready, onOutput = () => {}) {
  const child = spawn(program, words, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  const leave = () => child.kill("SIGINT");
  process.on("exit", leave);
  child.on("exit", () => process.off("exit", leave));

  let said = "";
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        said = said.slice(-10_000) + text;
        onOutput(text);
        if (said.includes(ready)) resolve(undefined);
      });
    }
    exited.then(() => reject(new Error(`${program} did not start:\n${said}`)), reject);
  });
  return {
    async stop(signal) {
      child.kill(signal);
      await exited;
    },
  };
}

export async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await new Promise((closed) => server.close(closed));
  return port;
}

/** Options for `spawn`, since Postgres and PgBouncer refuse to run as root. */
function notRoot() {
  /** @param {string} flag */
  const idOfNobody = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return process.getuid?.() === 0 ? { uid: idOfNobody("-u"), gid: idOfNobody("-g") } : undefined;
}
