import { type Hold, messageOf } from "@awf/core";
import type { PendingRestore, SavedFiles, WorktreeState } from "@awf/core/internal";
import { checkpointRef } from "@awf/git/internal";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { CheckpointHost, CheckpointTarget } from "../hosting/checkpoint-host.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Worktrees } from "./worktrees.ts";

interface RestoresDeps {
  readonly writer: AttemptWriter;
  readonly activity: Activity;
  readonly host: CheckpointHost;
  readonly worktrees: Pick<Worktrees, "checkpointTargetOf" | "noteFor">;
  /** Ends the attempt as held. */
  hold?(fault: Pick<Hold, "code" | "why">, reason: string): void;
  /** The operator has retried a run that was held for a lost checkpoint. */
  readonly replacesLost?: boolean;
}

export const CHECKPOINT_LOST =
  "Retry the run to go on from the last commit before the question, without the work that was not committed then.";

class CheckpointLost extends Error {}

/**
 * Carries out the restores that a rewind has recorded, in this attempt or in an earlier one. Call
 * only while nothing is working in those worktrees. Rejects on a failure, so that no work begins on
 * the wrong files.
 */
export async function finishRestores(deps: RestoresDeps): Promise<void> {
  for (const worktree of deps.writer.state.worktrees.values()) {
    const { key, restoring } = worktree;
    if (!restoring) continue;
    const restored = deps.activity.whileGitRuns(() => restore(deps, worktree, restoring));
    await restored.catch((cause) => {
      const why = `The worktree ${key} could not be restored: ${messageOf(cause)}`;
      const next =
        cause instanceof CheckpointLost ? CHECKPOINT_LOST : "Mend that, and retry the run.";
      // Hold the run, because failing it would close the other branches' questions. The restore
      // stays pending.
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
  const target = worktrees.checkpointTargetOf(worktree);
  const {
    to,
    keepAt,
    replaced: savedEarlier,
  } = await withFallback(deps, worktree, target, pending);
  let replaced: SavedFiles;
  try {
    if (!(await host.has(target, to)))
      throw new CheckpointLost(`the repository no longer has its checkpoint ${to.commit}`);
    // Save even when resuming after a kill, because somebody may have edited the files since.
    const now = await saveAll(deps, worktree, { ...target, restoring: to.commit });
    replaced = savedEarlier ?? { ...now, ref: keepAt?.[0] ?? now.ref };
    for (const ref of keepAt ?? []) await host.keep(target, ref, replaced.commit);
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
  await host.restore(target, to, replaced, worktrees.noteFor(key));
  await writer.submitOrThrow({ type: "restore-ended", worktree: key });
}

/**
 * If the checkpoint is lost and the operator has accepted that, restores to a commit that still
 * exists instead.
 */
async function withFallback(
  { writer, host, replacesLost }: RestoresDeps,
  { key, base }: WorktreeState,
  target: CheckpointTarget,
  pending: PendingRestore,
): Promise<PendingRestore> {
  const { to: lost, keepAt } = pending;
  if (!replacesLost || !keepAt || (await host.has(target, lost))) return pending;
  const to = (await host.ofCommit(target, lost.head)) ?? (await host.ofCommit(target, base));
  if (!to) throw new Error(`the repository has neither the commit ${lost.head} nor ${base}`);
  const restores = [{ worktree: key, to, keepAt: [] }];
  await writer.submitOrThrow({ type: "rewound", cause: "continue", steps: [], restores });
  return { to, keepAt };
}

/** Unlike an ordinary save, this rejects unless every file could be read. */
async function saveAll(
  { writer, host }: RestoresDeps,
  { key, checkpoint: last }: WorktreeState,
  target: CheckpointTarget,
): Promise<SavedFiles> {
  // Pass the last checkpoint only if it still exists, because `save` returns it when no file has
  // changed.
  const saved = await host.save(target, last && (await host.has(target, last)) ? last : undefined);
  if (saved?.unreadable[0] !== undefined) throw new Error(`${saved.unreadable[0]} cannot be read`);
  // A preview saves nothing, so it uses the recorded checkpoint.
  const files = saved ?? last;
  if (!files) throw new Error("it has no checkpoint");
  const { commit, tree, head } = files;
  if (commit !== last?.commit)
    await writer.submitOrThrow({ type: "checkpoint-saved", worktree: key, commit, tree, head });
  return { commit, tree, head, ref: checkpointRef(target.run, commit) };
}
