import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { here } from "./processes.mjs";

/**
 * Into `peers/`, for this Node, unless that has been done.
 * @param {string} node
 */
export function installPeers(node) {
  const cwd = here("peers");
  const stampFile = join(cwd, "node_modules", ".installed");
  const stamp = createHash("sha256")
    .update(readFileSync(join(cwd, "package-lock.json")))
    .update(execFileSync(node, ["--print", "process.versions.modules"]))
    .digest("hex");
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;

  console.error("Installing the peers. SQLite may have to compile, which takes two minutes.");
  const prefix = dirname(dirname(node));
  const env = {
    PATH: [dirname(node), process.env.PATH].join(delimiter),
    ...(existsSync(join(prefix, "include", "node")) && { npm_config_nodedir: prefix }),
  };
  npm(["ci", "--prefix", cwd, "--ignore-scripts"], env);
  npm(["rebuild", "--prefix", cwd, "better-sqlite3"], env);
  writeFileSync(stampFile, stamp);
}

/**
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} env
 */
function npm(args, env) {
  const { status } = spawnSync("npm", [...args, "--no-audit", "--no-fund"], {
    env: { ...process.env, ...env },
    stdio: "ignore",
  });
  if (status === 0) return;
  throw new Error(
    `They need npm's registry, and perhaps Python and a C++ compiler. To see which, run \`npm ${args.join(" ")}\`.`,
  );
}
