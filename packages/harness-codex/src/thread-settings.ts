import { stat } from "node:fs/promises";
import { delimiter } from "node:path";
import {
  asArray,
  asObject,
  type Environment,
  HarnessError,
  type JsonObject,
  type Permissions,
  type SessionOptions,
} from "@awf/harness";

/**
 * The settings that awf lays over the user's `config` for one thread. None is saved. A resumed
 * thread does not keep them all, so they are sent each time.
 */
export function threadSettings(options: SessionOptions, config: JsonObject): JsonObject {
  const { permissions } = options;
  const sandbox = permissions.level === "workspace" ? permissions : undefined;
  const userRoots = asArray(asObject(config.sandbox_workspace_write)?.writable_roots);
  const roots = [...userRoots, options.channel, ...(sandbox?.write ?? [])];
  return {
    model: options.model,
    sandbox: sandbox ? "workspace-write" : "danger-full-access",
    // Otherwise a resumed thread keeps its old roots too, an earlier attempt's channel among them.
    runtimeWorkspaceRoots: [options.cwd, ...roots],
    // With "never", codex would refuse whatever the user's own rules ask about, even at "full".
    approvalPolicy: "on-request",
    // The other reviewer is a model, which could let a command out of the sandbox.
    approvalsReviewer: "user",
    config: {
      model_reasoning_effort: options.effort,
      // Otherwise the models that ask with `request_user_input` may do so only in plan mode.
      "features.default_mode_request_user_input": true,
      // With a goal, codex starts turn after turn by itself, outside awf's limits and its record.
      "features.goals": false,
      // A login shell resets PATH, and loses `wfa`.
      allow_login_shell: false,
      // A list replaces the user's list, where a table is merged into their table.
      "sandbox_workspace_write.writable_roots": roots,
      // When unset, the user's own setting applies.
      "sandbox_workspace_write.network_access": sandbox?.network || undefined,
      shell_environment_policy: exemptions(options.env, asObject(config.shell_environment_policy)),
    },
  };
}

/** With a file among its writable roots, codex's sandbox fails on every command. */
export async function checkWritable(permissions: Permissions): Promise<void> {
  for (const path of permissions.level === "workspace" ? permissions.write : []) {
    const found = await stat(path).catch(() => undefined);
    if (!found || found.isDirectory()) continue;
    const reason = `codex can be let into folders only, and ${path} is a file. Name its folder in permissions.write.`;
    throw new HarnessError({ reason, retryable: false });
  }
}

/** Exempts what `wfa` needs from the user's filter on the environment of commands. */
function exemptions(env: Environment, policy: JsonObject = {}): JsonObject | undefined {
  if (Object.values(policy).every((setting) => setting === null)) return undefined;
  const set = {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => /^(AWF|WFA)_/.test(name))),
    PATH: [env.PATH, asObject(policy.set)?.PATH].filter(Boolean).join(delimiter),
  };
  // codex applies an allow-list last, even to what `set` names. It has two ways to write one.
  const names = Object.keys(set);
  const allowed = asArray(policy.include_only);
  const filtered = Object.values(asObject(policy.filters) ?? {}).includes("include");
  return {
    set,
    include_only: allowed.length > 0 ? [...allowed, ...names] : undefined,
    filters: filtered ? Object.fromEntries(names.map((name) => [name, "include"])) : undefined,
  };
}
