import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { resolve } from "node:path";
import { AwfError, messageOf } from "@awf/core";
import type { Environment, HarnessProcess, Spawn } from "../contract.ts";
import { withoutCallerMarkers } from "./caller-markers.ts";
import { superviseChild, unstarted } from "./child.ts";
import { MARK_PREFIX, newTreeMark, ownerMark } from "./marks.ts";
import { sweep } from "./sweep.ts";
import { transcriptWriter } from "./transcript.ts";
import { startWatchdog, type Watchdog } from "./watchdog.ts";

export interface ProcessOwnerOptions {
  /** Any text that no other owner on this machine uses. `endProcessesOf` takes it. */
  readonly token: string;
  /** Paths to remove once the processes are gone, by `endAll` or after this process dies. */
  readonly cleanUp?: readonly string[];
}

export interface SpawnerOptions {
  readonly cwd: string;
  readonly env: Environment;
  /** A file to which every line of standard output is appended. */
  readonly transcript?: string;
  /** Takes secrets out of what goes in the transcript. */
  readonly redact?: (text: string) => string;
}

/**
 * Starts processes, none of which outlives this one, even after `kill -9`. When one of them exits,
 * whatever it left running is ended too.
 */
export interface ProcessOwner {
  spawner(options: SpawnerOptions): Spawn;
  /** Ends every tree and removes the `cleanUp` paths. Nothing starts afterwards. Never rejects. */
  endAll(): Promise<void>;
}

export function createProcessOwner({ token, cleanUp = [] }: ProcessOwnerOptions): ProcessOwner {
  const paths = cleanUp.map((path) => resolve(path));
  const running = new Map<number, HarnessProcess>();
  let watchdog: Watchdog | undefined;
  let ended: Promise<void> | undefined;

  function adopt(group: number, child: HarnessProcess): HarnessProcess {
    running.set(group, child);
    watchdog?.watch([...running.keys()]);
    // An empty group's number can be reused, so it is forgotten as soon as its leader exits.
    void child.exited.then(child.end).then(() => {
      running.delete(group);
      watchdog?.watch([...running.keys()]);
    });
    return child;
  }

  function spawner({ cwd, env, transcript, redact }: SpawnerOptions): Spawn {
    const onLines = transcript === undefined ? undefined : transcriptWriter(transcript, redact);
    return (command, args, options) => {
      const explain = (error: unknown) => {
        const cause = existsSync(cwd) ? messageOf(error) : `the folder ${cwd} does not exist`;
        return `Could not start ${command}: ${cause}`;
      };
      if (ended) return unstarted(explain("its attempt has ended"));
      try {
        // First, so that there is no moment at which a child runs unwatched.
        if (!watchdog?.alive) watchdog = startWatchdog(ownerMark(token), paths);
        const tree = newTreeMark(token);
        const child = spawn(command, args, {
          cwd,
          env: { ...withoutCallerMarkers(env), ...options?.env, ...tree.env },
          detached: true,
        });
        const group = child.pid;
        if (group === undefined) return unstarted(once(child, "error").then(([e]) => explain(e)));
        return adopt(group, superviseChild(child, { mark: tree.mark, group, onLines }));
      } catch (error) {
        return unstarted(explain(error));
      }
    };
  }

  async function endAll(): Promise<void> {
    await Promise.all([...running.values()].map((child) => child.end()));
    await watchdog?.dismiss();
    await Promise.allSettled(paths.map((path) => rm(path, { recursive: true, force: true })));
  }

  return { spawner, endAll: () => (ended ??= endAll()) };
}

/** Ends whatever the owner with this token left running. Rejects if something will not end. */
export async function endProcessesOf(token: string): Promise<void> {
  const mark = ownerMark(token);
  if (await sweep(mark, [])) return;
  throw new AwfError(
    "processes-survive",
    "Processes of an earlier attempt could not be ended. End those that have " +
      `${MARK_PREFIX}${mark.slice(0, -1)} in their environment, and try again.`,
  );
}
