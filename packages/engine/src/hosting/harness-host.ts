import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { Clock } from "@awf/core";
import { createProcessOwner, type Environment, endProcessesOf } from "@awf/harness";
import { misuse } from "../misuse.ts";
import { HarnessDriver } from "./harness-driver.ts";
import type { AgentHost } from "./host.ts";
import { type KnownRuntimes, resolveRuntime } from "./runtimes.ts";
import { StallWatch } from "./stall-watch.ts";
import { WarmPool } from "./warm-pool.ts";

export interface HarnessHostOptions extends KnownRuntimes {
  /** How many harness processes may work at once. Idle ones make room for them. */
  readonly maxAgents: number;
  /** Absent when a harness may be silent for ever. */
  readonly stallMs?: number;
  readonly env: Environment;
  readonly clock: Clock;
  /** Marks this attempt's processes. */
  readonly token: string;
  /** Holds every attempt's `wfa` folders: outside the project and the temp folder. */
  readonly channels: string;
  /** The bundled `wfa`. */
  readonly wfaScript: string;
  /** The folder for this run's transcripts, one file an agent. */
  readonly transcripts: string;
}

/** Runs agents in real harness processes. */
export function harnessHost(options: HarnessHostOptions): AgentHost {
  const { clock, token, wfaScript, maxAgents, stallMs } = options;
  const pool = new WarmPool(clock, maxAgents);
  const channels = join(options.channels, token);
  const owner = createProcessOwner({ token, cleanUp: [channels] });
  const drivers: HarnessDriver[] = [];

  return {
    maxAgents,
    endEarlier: endProcessesOf,

    async open(agent) {
      const { cwd, key } = agent;
      const runtime = resolveRuntime(agent.runtime, options);
      const env = { ...options.env, ...agent.env };
      const detection = await runtime.harness.detect(env);
      if (!detection.found) {
        throw misuse(
          `${key} needs ${runtime.harness.name}, which is not on PATH. Install it: ${detection.install}`,
        );
      }
      if (!(await stat(cwd).catch(() => undefined))?.isDirectory()) {
        throw misuse(`The cwd of ${key}, ${cwd}, is not a folder. Create it first.`);
      }
      const transcript = join(options.transcripts, `${key}.jsonl`);
      const driver = new HarnessDriver({
        agent,
        runtime,
        env,
        pool,
        stalls: new StallWatch(clock, stallMs),
        wfaScript,
        // Numbered, since keys may differ only in case and some file systems ignore that.
        folder: join(channels, String(drivers.length + 1)),
        spawner: (agentEnv) => owner.spawner({ cwd, env: agentEnv, transcript }),
      });
      drivers.push(driver);
      return driver;
    },

    async close() {
      await Promise.all(drivers.map((driver) => driver.close()));
      await owner.endAll();
    },
  };
}
