import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The path of a Node with its own SQLite: this one, or else conda-forge's Node 24, as in CI. */
export function newerNode() {
  if (isBuiltin("node:sqlite")) return process.execPath;
  const prefix = fileURLToPath(new URL("../.cache/node-24", import.meta.url));
  const node = join(prefix, "bin", "node");
  if (existsSync(node)) return node;
  const from = ["--override-channels", "--channel", "conda-forge", "nodejs=24"];
  const create = ["create", "--yes", "--quiet", "--prefix", prefix, ...from];
  if (spawnSync("micromamba", create, { stdio: ["ignore", 2, 2] }).status === 0) return node;
  throw new Error(
    "This needs Node 22.13 or later. Run it on one, or install micromamba to fetch it.",
  );
}
