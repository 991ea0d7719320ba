import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { messageOf } from "@awf/core";
import type { Environment, HarnessProcess, Spawn } from "../contract.ts";
import { withoutCallerMarkers } from "./caller-markers.ts";
import { superviseChild, unstarted } from "./child.ts";
import { transcriptWriter } from "./transcript.ts";
import { endTreesOf, ProcessTrees } from "./trees.ts";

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
 * Starts processes that cannot outlive this process, even after `kill -9`. When one of them exits,
 * whatever it left running is killed too.
 */
export interface ProcessOwner {
  spawner(options: SpawnerOptions): Spawn;
  /** Ends every tree and removes the `cleanUp` paths. Nothing starts afterwards. Never rejects. */
  endAll(): Promise<void>;
}

export function createProcessOwner({ token, cleanUp = [] }: ProcessOwnerOptions): ProcessOwner {
  const trees = new ProcessTrees({ token, cleanUp });

  function adopt(group: number, child: HarnessProcess): HarnessProcess {
    const tree = { group, end: child.end };
    trees.adopt(tree);
    void child.exited.then(child.end).then(() => trees.forget(tree));
    return child;
  }

  function spawner({ cwd, env, transcript, redact }: SpawnerOptions): Spawn {
    const onLines = transcript === undefined ? undefined : transcriptWriter(transcript, redact);
    return (command, args, options) => {
      const explain = (error: unknown) => {
        const cause = existsSync(cwd) ? messageOf(error) : `the folder ${cwd} does not exist`;
        return `Could not start ${command}: ${cause}`;
      };
      if (trees.ended) return unstarted(explain("its attempt has ended"));
      try {
        const tree = trees.newMark();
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

  return { spawner, endAll: () => trees.endAll() };
}

/** Kills what the owner with this token left running. Rejects if a process survives. */
export function endProcessesOf(token: string): Promise<void> {
  return endTreesOf({ token });
}
