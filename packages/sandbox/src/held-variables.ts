import type { Environment } from "@awf/harness";

/*
 * Node and several shells run on the way in, before the sandbox is whole. These variables would
 * have them run files that the agent can write, such as a `.bashrc` in its home. So they travel
 * under other names, and get their own back as the last step.
 */
const STEERING = /^(?:HOME|PATH|ENV|BASH_ENV|GCONV_PATH|(?:NODE|LD|DYLD|OPENSSL)_\w+)$/;
const PREFIX = "AWF_HELD_";

/** The environment for the way in. `path` is where its programs are found. */
export function hold(env: Environment, path: string): Environment {
  const held = Object.keys(env).filter((name) => STEERING.test(name));
  return {
    ...env,
    ...Object.fromEntries(held.map((name) => [name, undefined])),
    ...Object.fromEntries(held.map((name) => [PREFIX + name, env[name]])),
    HOME: "/nonexistent",
    PATH: path,
  };
}

/** Shell commands that undo `hold`. They name no value, since anyone can list a command line. */
export function restoring(env: Environment): string[] {
  return Object.keys(env)
    .map((name) => (name.startsWith(PREFIX) ? name.slice(PREFIX.length) : ""))
    .filter((name) => STEERING.test(name))
    .map((name) => `export ${name}="$${PREFIX}${name}"; unset ${PREFIX}${name}`);
}
