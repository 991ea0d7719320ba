import type { Environment } from "@awf/harness";

/**
 * Node and several shells run before the sandbox is complete. These variables could make them run
 * files that the agent can write, such as a `.bashrc` in its home. So the variables travel under
 * prefixed names, and get their own names back as the last step.
 */
const DEFERRED = /^(?:HOME|PATH|ENV|BASH_ENV|GCONV_PATH|(?:NODE|LD|DYLD|OPENSSL)_\w+)$/;
const PREFIX = "AWF_HELD_";

/** The environment for the programs that set up the sandbox. `path` is their `PATH`. */
export function deferVariables(env: Environment, path: string): Environment {
  const held = Object.keys(env).filter((name) => DEFERRED.test(name));
  return {
    ...env,
    ...Object.fromEntries(held.map((name) => [name, undefined])),
    ...Object.fromEntries(held.map((name) => [PREFIX + name, env[name]])),
    HOME: "/nonexistent",
    PATH: path,
  };
}

/**
 * Shell commands that undo `deferVariables`. They hold no value, since anyone can see a command
 * line.
 */
export function restoreCommands(env: Environment): string[] {
  return Object.keys(env)
    .map((name) => (name.startsWith(PREFIX) ? name.slice(PREFIX.length) : ""))
    .filter((name) => DEFERRED.test(name))
    .map((name) => `export ${name}="$${PREFIX}${name}"; unset ${PREFIX}${name}`);
}
