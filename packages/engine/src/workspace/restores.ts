import { type Hold, messageOf } from "@awf/core";
import type { PendingRestore, SavedFiles, WorktreeState } from "@awf/core/internal";
import { checkpointRef } from "@awf/git/internal";
import type { Saving } from "../hosting/checkpoint-host.ts";
import { type CheckpointsDeps, savingOf, whileGitRuns, worktreeNote } from "./checkpoints.ts";

interface RestoresDeps extends Pick<CheckpointsDeps, "writer" | "activity" | "host" | "worktrees"> {
  /** Ends the attempt. */
  hold?(fault: Pick<Hold, "code" | "why">, reason: string): void;
  /** The operator has retried a run that was held for a lost checkpoint. */
  readonly replacesLost?: boolean;
}

export const CHECKPOINT_LOST =
  "Retry the run to go on from the last commit before the question, without the work that was not committed then.";

class CheckpointLost extends Error {}

/**
 * Carries out the restores that a rewind has recorded, in this attempt or in one that died. Call it
 * while nothing is at work in those worktrees. Rejects rather than let work begin on the wrong files.
 */
export async function finishRestores(deps: RestoresDeps): Promise<void> {
  for (const worktree of deps.writer.state.worktrees.values()) {
    const { key, restoring } = worktree;
    if (!restoring) continue;
    await whileGitRuns(deps.activity, () => restore(deps, worktree, restoring)).catch((cause) => {
      const why = `The worktree ${key} could not be restored: ${messageOf(cause)}`;
      const next =
        cause instanceof CheckpointLost ? CHECKPOINT_LOST : "Mend that, and retry the run.";
      // A failure would close the other branches' questions. The restore stays pending.
      if (restoring.keepAt)
        deps.hold?.(
          {
            code: "worktree",
            why: `${why}. Its files rest on an assumption that no longer holds, so no work may go on from them. ${next}`,
          },
          `held, because the worktree ${key} cannot be restored`,
        );
      throw new Error(why, { cause });
    });
  }
}

async function restore(
  deps: RestoresDeps,
  worktree: WorktreeState,
  pending: PendingRestore,
): Promise<void> {
  const { writer, host, worktrees } = deps;
  const { key } = worktree;
  const saving = savingOf(writer, worktrees, worktree);
  const { to, keepAt, replaced: savedEarlier } = await attainable(deps, worktree, saving, pending);
  let replaced: SavedFiles;
  try {
    if (!(await host.has(saving, to)))
      throw new CheckpointLost(`the repository no longer has its checkpoint ${to.commit}`);
    // After a kill too, since somebody may have edited the files since.
    const now = await saveAll(deps, worktree, { ...saving, restoring: to.commit });
    replaced = savedEarlier ?? { ...now, ref: keepAt?.[0] ?? now.ref };
    for (const ref of keepAt ?? []) await host.keep(saving, ref, replaced.commit);
  } catch (error) {
    if (savedEarlier || keepAt) throw error;
    // Nothing has been touched, so the run is free to go on without the restore.
    await writer.submitOrThrow({ type: "restore-ended", worktree: key, failed: messageOf(error) });
    throw new Error(
      `${messageOf(error)}. Its files are as they were, and the run goes on from them.`,
    );
  }
  if (!savedEarlier)
    await writer.submitOrThrow({ type: "restore-started", worktree: key, replaced });
  await host.restore(saving, to, replaced, worktreeNote(writer, key));
  await writer.submitOrThrow({ type: "restore-ended", worktree: key });
}

/** With the operator's leave, a commit that is still there takes the place of a lost checkpoint. */
async function attainable(
  { writer, host, replacesLost }: RestoresDeps,
  { key, base }: WorktreeState,
  saving: Saving,
  pending: PendingRestore,
): Promise<PendingRestore> {
  const { to: lost, keepAt } = pending;
  if (!replacesLost || !keepAt || (await host.has(saving, lost))) return pending;
  const to = (await host.ofCommit(saving, lost.head)) ?? (await host.ofCommit(saving, base));
  if (!to) throw new Error(`the repository has neither the commit ${lost.head} nor ${base}`);
  const restores = [{ worktree: key, to, keepAt: [] }];
  await writer.submitOrThrow({ type: "rewound", cause: "continue", steps: [], restores });
  return { to, keepAt };
}

/** Unlike an ordinary save, it rejects unless it has every file. */
async function saveAll(
  { writer, host }: RestoresDeps,
  { key, checkpoint: last }: WorktreeState,
  saving: Saving,
): Promise<SavedFiles> {
  // A lost checkpoint must not be given back for files that have not changed since.
  const saved = await host.save(saving, last && (await host.has(saving, last)) ? last : undefined);
  if (saved?.unreadable[0] !== undefined) throw new Error(`${saved.unreadable[0]} cannot be read`);
  // A preview saves nothing, and goes by the record.
  const files = saved ?? last;
  if (!files) throw new Error("it has no checkpoint");
  const { commit, tree, head } = files;
  if (commit !== last?.commit)
    await writer.submitOrThrow({ type: "checkpoint-saved", worktree: key, commit, tree, head });
  return { commit, tree, head, ref: checkpointRef(saving.run, commit) };
}
