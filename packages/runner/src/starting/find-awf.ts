import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { awfVersionOf, isVersionAtLeast, ownAwf } from "@awf/client/internal";
import { AwfError } from "@awf/core";
import own from "../../package.json" with { type: "json" };

const SCRIPT = "@awf/cli/bin/awf.js";

/**
 * The script of the `awf` command: this process's own, or else one installed beside this package,
 * in the project, or on `path`. Throws `usage` if none is at least this package's version.
 */
export function findAwf(project: string, path = ""): string {
  const running = ownAwf();
  if (running) return running.awf;
  const candidates = [
    ...[import.meta.url, join(project, "package.json")].map(installedFor),
    ...path.split(delimiter).map((folder) => join(folder, "awf")),
  ];
  let outdated = "";
  for (const candidate of candidates) {
    if (candidate === undefined || !existsSync(candidate)) continue;
    const script = realpathSync(candidate);
    const version = awfVersionOf(script);
    if (version === undefined) continue;
    if (isVersionAtLeast(version, own.version)) return script;
    outdated ||= ` ${script} is only ${version}.`;
  }
  throw new AwfError(
    "usage",
    `Runs are hosted by the awf command, ${own.version} or later, which was not found.${outdated} Install @awf/cli beside @awf/runner, or put awf on the PATH.`,
  );
}

function installedFor(importer: string): string | undefined {
  try {
    return createRequire(importer).resolve(SCRIPT);
  } catch {
    return undefined;
  }
}
