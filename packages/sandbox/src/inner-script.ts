import { join } from "node:path";
import { restoreCommands } from "./deferred-variables.ts";
import type { PathParts } from "./path-parts.ts";
import { isWithin } from "./paths.ts";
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
    `for path in ${words(plan.guarded)}; do [ ! -w "$path" ] || fail "$path can be written"; done`,
    `for path in ${words(sealed)}; do [ -z "$(ls -A "$path" 2>/dev/null)" ] || fail "$path can be read"; done`,
    `rm -rf -- ${words(plan.stale.map((name) => join(plan.home, name)))}`,
    `cp -R ${words([`${plan.seed}/.`, plan.home])} && cd ${words([plan.cwd])} || exit 126`,
    `export TMPDIR=${words([temp])} NO_PROXY=${direct} no_proxy=${direct}`,
    // zsh ignores TMPDIR, and on macOS could not write its here-documents to /tmp.
    `export TMPPREFIX=${words([join(temp, "zsh")])}`,
    ...restoreCommands(process.env),
    `exec ${words(command)}`,
  ].join("\n");
}

function hostOf(domain: string): string {
  return domain.replace(/:\d+$/, "").replace(/^\[(.*)\]$/, "$1");
}

/** Quotes for the shell by itself, so that `enter.js` loads no other awf package. */
function words(list: readonly string[]): string {
  return list.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
}
