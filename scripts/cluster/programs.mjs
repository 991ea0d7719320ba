// Where the servers' programs are, and how to get them.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {keyof typeof PROGRAMS} Server */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const PROGRAMS = {
  postgres: {
    needs: ["initdb", "postgres"],
    conda: "postgresql",
    elsewhere: "`apt-get install postgresql` or `brew install postgresql`",
  },
  pgbouncer: {
    needs: ["pgbouncer"],
    elsewhere: "`apt-get install pgbouncer` or `brew install pgbouncer`",
  },
  temporal: {
    needs: ["temporal"],
    conda: "temporalio-cli",
    elsewhere: "`brew install temporal`",
  },
};

/** @param {Server} name */
export function cacheOf(name) {
  return join(ROOT, ".cache", name);
}

/**
 * The folder that holds all of a server's programs, if one does.
 * @param {Server} name
 */
export function findPrograms(name) {
  // Debian keeps the servers' programs off a user's PATH.
  const debian = "/usr/lib/postgresql";
  const versions = existsSync(debian)
    ? readdirSync(debian).sort((a, b) => Number(b) - Number(a))
    : [];
  return [
    join(cacheOf(name), "bin"),
    ...(process.env.PATH ?? "").split(delimiter).filter(Boolean),
    ...versions.map((version) => join(debian, version, "bin")),
    "/usr/sbin",
  ].find((folder) => PROGRAMS[name].needs.every((program) => existsSync(join(folder, program))));
}

/** @param {Server} name */
export function howToGet(name) {
  const server = PROGRAMS[name];
  const fetching =
    ", or have micromamba fetch it from conda-forge into .cache with `node scripts/cluster/install.mjs`";
  return `${name} is not installed. Get it with ${server.elsewhere}${"conda" in server ? fetching : ""}.`;
}

/** @param {Server} name */
export function requirePrograms(name) {
  const folder = findPrograms(name);
  if (folder === undefined) throw new Error(howToGet(name));
  return folder;
}

/**
 * From conda-forge into .cache, unless the machine has them.
 * @param {"postgres" | "temporal"} name
 */
export function fetchPrograms(name) {
  if (findPrograms(name)) return;
  const { conda, elsewhere } = PROGRAMS[name];
  console.error(`Fetching ${conda} from conda-forge.`);
  const prefix = cacheOf(name);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  const words = ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, conda];
  const { error, status } = spawnSync("micromamba", words, { stdio: ["ignore", 2, 2] });
  if (status === 0) return;
  rmSync(prefix, { recursive: true, force: true });
  const cause = error ? "needs micromamba (https://mamba.readthedocs.io)" : "failed";
  throw new Error(`Fetching ${conda} ${cause}. You can also get it with ${elsewhere}.`);
}
