import { join } from "node:path";
import { shellWords } from "@awf/core/internal";
import { isWithin } from "@awf/files/internal";
import { restoreCommands } from "./deferred-variables.ts";
import type { PathParts } from "./path-parts.ts";
import type { Plan } from "./plan.ts";

const LOOPBACK = ["localhost", "127.0.0.1", "::1"];

/**
 * The first script to run inside the sandbox. It checks that guarded paths are read-only and hidden
 * paths are empty, copies the seed files into the home, and execs `command`.
 */
export function innerScript(
  plan: Plan,
  pathParts: PathParts,
  temp: string,
  command: readonly string[],
): string {
  const granted = [...plan.read, ...plan.write, ...pathParts.links, ...pathParts.detours];
  const sealed = plan.hidden.filter((folder) => !granted.some((path) => isWithin(path, folder)));
  // The sandbox has its own loopback, so a granted port on the host's must go through the proxy.
  const direct = LOOPBACK.filter((host) => !plan.domains.some((it) => hostOf(it) === host));
  return [
    'fail() { echo "The sandbox does not hold: $1." >&2; exit 126; }',
    `for path in ${shellWords(plan.guarded)}; do [ ! -w "$path" ] || fail "$path can be written"; done`,
    `for path in ${shellWords(sealed)}; do [ -z "$(ls -A "$path" 2>/dev/null)" ] || fail "$path can be read"; done`,
    `rm -rf -- ${shellWords(plan.stale.map((name) => join(plan.home, name)))}`,
    `cp -R ${shellWords([`${plan.seed}/.`, plan.home])} && cd ${shellWords([plan.cwd])} || exit 126`,
    `export TMPDIR=${shellWords([temp])} NO_PROXY=${direct} no_proxy=${direct}`,
    // zsh ignores TMPDIR, and on macOS could not write its here-documents to /tmp.
    `export TMPPREFIX=${shellWords([join(temp, "zsh")])}`,
    ...restoreCommands(process.env),
    `exec ${shellWords(command)}`,
  ].join("\n");
}

function hostOf(domain: string): string {
  return domain.replace(/:\d+$/, "").replace(/^\[(.*)\]$/, "$1");
}
