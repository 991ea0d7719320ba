import { rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import {
  AwfError,
  isAwfError,
  messageOf,
  type RunState,
  type RunStatus,
  type RunSummary,
  type Store,
  statusOf,
} from "@awf/core";
import { isOpen, parks } from "@awf/core/internal";
import {
  relinkWorktrees,
  removeCheckpoints,
  removeWorktree,
  type Tree,
  unsavedWork,
} from "@awf/git/internal";
import { isDiskFull } from "@awf/store-sqlite";
import { whereabouts } from "../moving/whereabouts.ts";
import { sandboxHomes } from "../project/registry.ts";
import { removeEmptyFolders, worktreesOf } from "../project/worktrees.ts";
import { loadRun } from "../record/load-run.ts";
import { RecordHandle, type RecordOptions } from "../record/record.ts";
import { countRemoval } from "../record/removals.ts";
import { repairRuns } from "../record/repair.ts";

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

/** Removes the old runs that are over, and yields what was done with each old run. */
export async function* prune(options: PruneOptions): AsyncIterable<Pruned> {
  const { before, dryRun = false } = options;
  const record = new RecordHandle(options);
  try {
    const store = await record.open();
    if (!store) return;
    // List before repairing, because recording a crash would make an old run look recent.
    const old = (await store.runs()).filter(({ updatedAt }) => updatedAt <= before);
    await repairRuns(store);
    const pruneOne = (summary: RunSummary) => pruneRun(store, record, summary, dryRun);
    const unrecorded: RunSummary[] = [];
    for (const summary of old) {
      try {
        yield* pruneOne(summary);
      } catch (error) {
        if (!isDiskFull(error)) throw error;
        unrecorded.push(summary);
      }
    }
    // The files of the runs that came later may have made room.
    for (const summary of unrecorded) yield* pruneOne(summary);
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    throw new AwfError(
      "unreachable",
      `The disk of ${record.name} is full, and deleting old runs' files did not make room to remove them from the record. Delete a few megabytes of other files on that disk, then run \`awf prune\` again.`,
      { cause: error },
    );
  } finally {
    await record.close();
  }
}

/** Yields nothing for a run that was removed or continued since it was listed. */
async function* pruneRun(
  store: Store,
  record: RecordHandle,
  { ref, attempt, status }: RunSummary,
  dryRun: boolean,
): AsyncIterable<Pruned> {
  let state: RunState;
  try {
    ({ state } = await loadRun(store, ref));
  } catch (error) {
    if (!isAwfError(error, "unsupported-version")) throw error;
    yield { ref, status, outcome: "kept", why: `${error.code}: ${error.message}` };
    return;
  }
  if (state.position === 0 || state.attempt !== attempt) return;
  yield { ref, status: statusOf(state), ...(await removeIfOver(store, record, state, dryRun)) };
}

async function removeIfOver(
  store: Store,
  record: RecordHandle,
  state: RunState,
  dryRun: boolean,
): Promise<Pick<Pruned, "outcome" | "why">> {
  const { runRoot } = record;
  const { ref, position, start } = state;
  const found = { ref, runRoot: record.name, checkout: record.checkout };
  const cwd = start && whereabouts(start.launch, found).launch.cwd;
  const worktrees = cwd === undefined ? [] : await worktreesOf(cwd, state);
  const paths = worktrees.map(({ path }) => path);
  let why = reasonToKeep(state);
  // In a copy of the project, git would otherwise look at the original's worktree, and remove that.
  const [foreign] = cwd === undefined ? [] : await relinkWorktrees(cwd, paths);
  if (foreign !== undefined) why ??= `${foreign} is a copy of another folder's worktree`;
  for (const worktree of worktrees) why ??= await unsavedWork(worktree);
  if (why !== undefined) return { outcome: "kept", why };
  if (dryRun) return { outcome: "would-remove" };

  // Remove the record first, because that is the step that fails if the run was continued
  // meanwhile. On a full disk, remove the files first to make room: nobody can continue the run
  // then.
  const removed = await store.remove(ref, position).catch(async (error) => {
    if (!isDiskFull(error)) throw error;
    await removeFiles(runRoot, ref, worktrees).catch(() => undefined);
    return store.remove(ref, position);
  });
  if (!removed) return { outcome: "kept", why: "it has just changed" };
  // Only an open web page needs this count, so failing to write it must not keep the files.
  await countRemoval(store).catch(() => undefined);
  // With the record gone there is no second try, so one failure must not stop the rest.
  const left: string[] = [];
  const noteLeft = (what: string) => (error: unknown) =>
    left.push(`${what} are left: ${messageOf(error)}`);
  if (cwd !== undefined && worktrees.length > 0)
    await removeCheckpoints(state, { cwd }).catch(noteLeft("its refs under refs/awf/checkpoints"));
  await removeFiles(runRoot, ref, worktrees).catch(noteLeft("some of its files"));
  return { outcome: "removed", ...(left.length > 0 && { why: left.join("; ") }) };
}

/** Safe to repeat. */
async function removeFiles(
  runRoot: string | undefined,
  ref: string,
  worktrees: readonly Tree[],
): Promise<void> {
  if (runRoot !== undefined) {
    const folder = join(runRoot, ref);
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    await rm(sandboxHomes(runRoot, ref), { recursive: true, force: true });
    await rmdir(dirname(folder)).catch(() => undefined);
  }
  for (const worktree of worktrees) {
    await removeWorktree(worktree);
    await removeEmptyFolders(worktree.path, ref);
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
