import { rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import {
  isOpen,
  messageOf,
  parks,
  type RunState,
  type RunStatus,
  type Store,
  statusOf,
} from "@awf/core";
import { loadRun } from "./load-run.ts";
import { RecordHandle, type RecordOptions } from "./record.ts";
import { sandboxHomes } from "./registry.ts";
import { repairRuns } from "./repair.ts";

export interface PruneOptions extends RecordOptions {
  /** Only the runs whose last entry is from this time or earlier. */
  readonly before: number;
  readonly dryRun?: boolean;
}

export interface Pruned {
  readonly ref: string;
  readonly status: RunStatus;
  readonly outcome: "removed" | "would-remove" | "kept";
  /** Why it is kept, or which files of a removed run are left. */
  readonly why?: string;
}

/** Removes the old runs that are over, and tells of each old run as it is dealt with. */
export async function* prune(options: PruneOptions): AsyncIterable<Pruned> {
  const { before, dryRun = false } = options;
  const record = new RecordHandle(options);
  try {
    const store = await record.open();
    if (!store) return;
    // A run is as old as it was before its death was noticed.
    const old = (await store.runs()).filter(({ updatedAt }) => updatedAt <= before);
    await repairRuns(store);
    for (const { ref, attempt } of old) {
      const { state } = await loadRun(store, ref);
      if (state.position === 0 || state.attempt !== attempt) continue;
      const fate = await pruneRun(store, record.runRoot, state, dryRun);
      yield { ref, status: statusOf(state), ...fate };
    }
  } finally {
    await record.close();
  }
}

async function pruneRun(
  store: Store,
  runRoot: string | undefined,
  state: RunState,
  dryRun: boolean,
): Promise<Pick<Pruned, "outcome" | "why">> {
  const { ref, position, start } = state;
  const { removeWorktree, unsavedWork, worktreesOf } = await import("./prune-worktrees.ts");
  const worktrees = start ? await worktreesOf(start.launch.cwd, ref) : [];
  let why = reasonToKeep(state);
  for (const worktree of worktrees) why ??= await unsavedWork(worktree);
  if (why !== undefined) return { outcome: "kept", why };
  if (dryRun) return { outcome: "would-remove" };

  // The record goes first: only that can be refused when the run has been continued meanwhile.
  if (!(await store.remove(ref, position))) return { outcome: "kept", why: "it has just changed" };
  try {
    if (runRoot !== undefined) {
      const folder = join(runRoot, ref);
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
      await rm(sandboxHomes(runRoot, ref), { recursive: true, force: true });
      await rmdir(dirname(folder)).catch(() => undefined);
    }
    for (const worktree of worktrees) await removeWorktree(worktree);
    return { outcome: "removed" };
  } catch (error) {
    return { outcome: "removed", why: `some of its files are left: ${messageOf(error)}` };
  }
}

function reasonToKeep(state: RunState): string | undefined {
  if (!isOpen(state)) return undefined;
  const status = statusOf(state);
  if (status !== "interrupted") return `it is ${status}`;
  if (state.questions.size > 0) return "it has an open question";
  if (parks(state)) return "it waits to be woken or continued";
  const unread = [...state.agents.values()].some(
    ({ inbox, waits }) => inbox.length > 0 || waits.length > 0,
  );
  return unread ? "it has an unread message" : undefined;
}
