import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shellWords } from "@awf/core/internal";

/** Writes the `wfa` that is bound to one agent's folder, and returns its path. */
export function writeLauncher(directory: string, script: string, folder: string): string {
  const path = join(directory, "wfa");
  const lines = [
    "#!/bin/sh",
    // These variables are meant for the agent's project, and would slow or break every call.
    "unset NODE_OPTIONS NODE_EXTRA_CA_CERTS",
    // Without `--`, Node takes an `--env-file` among the script's arguments for its own.
    `exec ${shellWords([process.execPath, "--", script, folder])} "$@"`,
  ];
  mkdirSync(directory, { mode: 0o700 });
  writeFileSync(path, `${lines.join("\n")}\n`, { mode: 0o700 });
  return path;
}
