// Where the servers' programs are, and how to get them.
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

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

export function cacheOf(name) {
  return join(ROOT, ".cache", name);
}

/** The folder that holds all of a server's programs, if one does. */
export function findPrograms(name) {
  // Debian keeps the servers' programs off a user's PATH.
  const debian = "/usr/lib/postgresql";
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => b - a) : [];
  return [
    join(cacheOf(name), "bin"),
    ...(process.env.PATH ?? "").split(delimiter).filter(Boolean),
    ...versions.map((version) => join(debian, version, "bin")),
    "/usr/sbin",
  ].find((folder) => PROGRAMS[name].needs.every((program) => existsSync(join(folder, program))));
}

export function howToGet(name) {
  const { conda, elsewhere } = PROGRAMS[name];
  const fetching =
    ", or have micromamba fetch it from conda-forge into .cache with `node scripts/cluster/install.mjs`";
  return `${name} is not installed. Get it with ${elsewhere}${conda ? fetching : ""}.`;
}

export function requirePrograms(name) {
  const folder = findPrograms(name);
  if (folder === undefined) throw new Error(howToGet(name));
  return folder;
}
