import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { AwfError, messageOf } from "@awf/core";
import {
  type Confinement,
  type Environment,
  type Harness,
  HarnessError,
  type Needs,
  type SessionOptions,
  type Spawn,
} from "@awf/harness";
import type { HostedAgent, SandboxReach } from "./host.ts";

/** Makes the run's sandboxes. It is handed to the engine, which loads no sandbox itself. */
export interface Sandboxes {
  /** Whether an agent gets a sandbox even if its spec asks for none. */
  readonly forEveryAgent: boolean;
  /** Rejects, saying what to do, when the sandbox cannot be made as asked. */
  open(request: SandboxRequest, confinement: Confinement): Promise<AgentSandbox>;
}

export interface SandboxRequest {
  readonly agent: HostedAgent;
  readonly env: Environment;
  /** The harness's executable. */
  readonly program: string;
  /** The agent's own folder for this attempt. */
  readonly folder: string;
}

export interface AgentSandbox {
  /** Without it, the agent counts as able to write its own folder. */
  readonly reach?: SandboxReach;
  /**
   * Prepares one start of the harness. With `forkOf`, the harness also gets that agent's sessions.
   */
  prepare(start: {
    readonly needs: Needs;
    readonly read: readonly string[];
    readonly write: readonly string[];
    readonly forkOf?: string;
  }): Promise<{ readonly env: Environment; wrap(command: Command): Command }>;
}

interface Command {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Environment;
}

/** Turns a session's settings into those for inside the agent's sandbox. */
export type Confine = (
  settings: SessionOptions,
  start: { readonly read: readonly string[]; readonly copies: string; readonly forkOf?: string },
) => Promise<Confined>;

export interface Confined {
  /** Settings whose `spawn` starts commands inside the sandbox. */
  readonly settings: SessionOptions;
  /** Puts another way of starting a command, such as in a pane, inside the sandbox. */
  enclose<Started>(starterFor: (env: Environment) => Starter<Started>): Starter<Started>;
}

type Starter<Started> = (...command: Parameters<Spawn>) => Started;

const unconfined: Confine = async (settings) => ({
  settings,
  enclose: (starterFor) => starterFor(settings.env),
});

/** Rejects when the agent's sandbox cannot be made. An agent with no sandbox keeps its settings. */
export async function confinerFor(
  request: SandboxRequest,
  { name, confinement }: Harness,
  sandboxes: Sandboxes | undefined,
): Promise<{ readonly confine: Confine; readonly reach?: SandboxReach }> {
  const { agent } = request;
  if (!agent.sandbox && !sandboxes?.forEveryAgent) return { confine: unconfined };
  const problem = (why: unknown) => `${agent.key} cannot have its sandbox: ${messageOf(why)}`;
  const refuse = (why: unknown): never => {
    throw new AwfError("sandbox", problem(why), { cause: why });
  };
  if (!sandboxes) return refuse("this host makes none.");
  if (!confinement)
    return refuse(`the ${name} adapter has no \`confinement\`. Use another runtime.`);
  const sandbox = await sandboxes.open(request, confinement).catch(refuse);

  const confine: Confine = async (outside, { read, copies, forkOf }) => {
    try {
      // A sandbox cannot see a folder that is made after it starts.
      mkdirSync(copies, { recursive: true, mode: 0o700 });
      // New at each start. Otherwise the adapter could write through a symlink that the agent left
      // there.
      const scratch = mkdtempSync(join(outside.scratch, "start-"));
      const { env: changes, wrap } = await sandbox.prepare({
        needs: await confinement.needs(outside),
        read: [...read, copies, ...agent.skills.map(({ path }) => path)],
        write: [outside.channel, scratch],
        forkOf,
      });
      const env = { ...outside.env, ...changes };
      const enclose: Confined["enclose"] = (starterFor) => (command, args, options) => {
        const wrapped = wrap({ command, args, env: { ...env, ...options?.env } });
        const start = starterFor(outside.env);
        return start(wrapped.command, wrapped.args, { env: changed(outside.env, wrapped.env) });
      };
      // awf's sandbox sets the limits now, and a harness's own sandbox could not start inside it.
      const permissions = { level: "full" } as const;
      const spawn = enclose(() => outside.spawn);
      return { settings: { ...outside, env, scratch, permissions, spawn }, enclose };
    } catch (cause) {
      throw new HarnessError({ reason: problem(cause), retryable: false }, { cause });
    }
  };
  return { confine, reach: sandbox.reach ?? { writable: [agent.cwd] } };
}

/** Only what differs, so that a variable which the spawner leaves out stays out. */
function changed(before: Environment, after: Environment): Environment {
  return Object.fromEntries(Object.entries(after).filter(([name, it]) => it !== before[name]));
}
