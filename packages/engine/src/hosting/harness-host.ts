import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { Clock } from "@awf/core";
import { createProcessOwner, type Environment, type Harness } from "@awf/harness";
import { misuse } from "../misuse.ts";
import { HarnessDriver } from "./harness-driver.ts";
import type { AgentHost } from "./host.ts";
import { resolveRuntime } from "./runtimes.ts";

export interface HarnessHostOptions {
  readonly harnesses: readonly Harness[];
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
  const { env, clock, token, wfaScript } = options;
  const channels = join(options.channels, token);
  const owner = createProcessOwner({ token, cleanUp: [channels] });
  const drivers: HarnessDriver[] = [];

  return {
    async open(agent) {
      const { cwd, key } = agent;
      const runtime = resolveRuntime(agent.runtime, options.harnesses);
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
        clock,
        wfaScript,
        // Numbered, since keys may differ only in case and some file systems ignore that.
        channelRoot: join(channels, String(drivers.length + 1)),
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
