import { mkdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { AttemptProcess, Clock, Ending, Launch } from "@awf/core";
import { pathSegmentOf } from "@awf/core/internal";
import { withoutRepositoryVariables } from "@awf/git/internal";
import {
  createPaneOwner,
  createProcessOwner,
  type Environment,
  endPanesOf,
  endProcessesOf,
  findTmux,
} from "@awf/harness";
import { withoutMcpSecrets } from "@awf/harness/internal";
import { misuse } from "../schemas/misuse.ts";
import { callerDriver } from "./caller-driver.ts";
import { HarnessDriver } from "./harness-driver.ts";
import { type AgentDriver, type AgentHost, CALLER, type HostedAgent } from "./host.ts";
import { launcherPath } from "./launchers.ts";
import { checkFolder, type KnownRuntimes, NotInstalled, resolveRuntime } from "./runtimes.ts";
import { confinerFor, type Sandboxes } from "./sandboxing.ts";
import { StallWatch } from "./stall-watch.ts";
import { WarmPool } from "./warm-pool.ts";

/** A parked or interrupted run keeps no pane, since its next attempt resumes the same sessions. */
const KEPT_AFTER: Record<NonNullable<Launch["keepPanes"]>, readonly Ending["outcome"][]> = {
  never: [],
  "on-failure": ["failed", "timed-out", "stopped"],
  always: ["failed", "timed-out", "stopped", "completed", "cancelled"],
};

export interface HarnessHostOptions
  extends Omit<KnownRuntimes, "assume">,
    Pick<Launch, "keepPanes" | "caller"> {
  /** How many harness processes may work at once. Idle processes are ended to make room. */
  readonly maxAgents: number;
  /** Absent when a harness may be silent for ever. */
  readonly stallMs?: number;
  readonly env: Environment;
  readonly clock: Clock;
  readonly process: AttemptProcess;
  /**
   * The folder for every attempt's `wfa` channels. It must be outside the project and the temp
   * folder.
   */
  readonly channels: string;
  /**
   * The folder that holds each agent's `wfa` at a stable path. Without it, the path changes with
   * each attempt.
   */
  readonly launchers?: string;
  /** The bundled `wfa`. */
  readonly wfaScript: string;
  /**
   * The folder for this run's transcripts, one file for each agent. The run's other files go in its
   * parent.
   */
  readonly transcripts: string;
  readonly sandboxes?: Sandboxes;
}

/**
 * Where an attempt's tmux server listens: beside the attempt's own socket, which no sandbox can
 * reach.
 */
export function paneSocketOf({ socket }: AttemptProcess): string {
  return `${socket.replace(/\.sock$/, "")}.tmux`;
}

function ignoresCase(folder: string): boolean {
  mkdirSync(folder, { recursive: true });
  const capitals = join(dirname(folder), basename(folder).toUpperCase());
  return statSync(capitals, { throwIfNoEntry: false })?.ino === statSync(folder).ino;
}

/** Runs agents in real harness processes. */
export function harnessHost(options: HarnessHostOptions): AgentHost {
  const { clock, maxAgents, stallMs, caller, keepPanes = "never" } = options;
  const { token } = options.process;
  const pool = new WarmPool(clock, maxAgents);
  const channels = join(options.channels, token);
  const owner = createProcessOwner({ token, cleanUp: [channels] });
  const panesOf = (attempt: AttemptProcess) => ({
    token: attempt.token,
    socket: paneSocketOf(attempt),
    env: withoutRepositoryVariables(options.env),
  });
  const panes = createPaneOwner(panesOf(options.process));
  const runFolder = dirname(options.transcripts);
  const drivers: AgentDriver[] = [];
  let opened = 0;
  let tmux: Promise<string> | undefined;

  async function driverFor(agent: HostedAgent): Promise<AgentDriver> {
    const { cwd, key } = agent;
    // Numbered, since keys may differ only in case and some file systems ignore that.
    const folder = join(channels, String(++opened));
    const { wfaScript } = options;
    const place = { agent, folder, wfaScript, stalls: new StallWatch(clock, stallMs) };
    if (agent.runtime === CALLER && caller) {
      const pane = { ...caller, tmux: await findTmux(options.env) };
      return callerDriver({ ...place, clock, pane });
    }

    const runtime = resolveRuntime(agent, options);
    const env = { ...withoutRepositoryVariables(options.env), ...agent.env };
    const detection = await runtime.harness.detect(env);
    if (!detection.found) throw new NotInstalled(key, runtime.harness.name, detection.install);
    if (runtime.placement === "tui") {
      tmux ??= findTmux(options.env);
      await tmux.catch((error) => Promise.reject(misuse(`${key}: ${error.message}`)));
    }
    checkFolder(agent);
    const segment = pathSegmentOf(key);
    const transcript = join(options.transcripts, `${segment}.jsonl`);
    const redact = (text: string): string => withoutMcpSecrets(text, agent.mcp);
    const request = { agent, env, program: detection.path, folder };
    return new HarnessDriver({
      ...(await confinerFor(request, runtime.harness, options.sandboxes)),
      ...place,
      runtime,
      env,
      pool,
      launcher: options.launchers && launcherPath(options.launchers, runFolder, key),
      archive: join(runFolder, "sessions", segment),
      copies: join(runFolder, "files", segment),
      keepsPane: keepPanes !== "never",
      spawner: (whole) => owner.spawner({ cwd, env: whole, transcript, redact }),
      paneStarter: (whole) => panes.starter({ name: key, cwd, env: whole, transcript, redact }),
    });
  }

  return {
    maxAgents,
    ignoresCase: () => ignoresCase(options.transcripts),
    async endEarlier(attempt) {
      await Promise.all([endProcessesOf(attempt.token), endPanesOf(panesOf(attempt))]);
    },

    async open(agent) {
      const driver = await driverFor(agent);
      drivers.push(driver);
      return driver;
    },

    async close(outcome) {
      if (outcome && KEPT_AFTER[keepPanes].includes(outcome)) await panes.keepAll();
      await Promise.all(drivers.map((driver) => driver.release().then(() => driver.close())));
      await Promise.all([owner.endAll(), panes.endAll()]);
    },
  };
}
