import { type AskedAttempt, AwfError, type Rewind } from "@awf/core";
import { type Assumption, laterRefusal, type PlannedRewind, planRewind } from "@awf/core/internal";
import { type ListedStep, listSteps, type RecordRead, readRecord } from "./read-record.ts";
import { type PreviewOptions, replayCopy } from "./replay-copy.ts";

export interface RewindPreview {
  /** The keys of the items that a retry redoes. */
  readonly items: readonly string[];
  /** The recorded steps that stop counting. */
  readonly steps: readonly ListedStep[];
  /** The stages and items whose code runs again. */
  readonly reopened: readonly ListedStep[];
  /** The finished `wf.step` calls that a retry repeats outside the failed items. */
  readonly toConfirm: readonly ListedStep[];
  /** The part of `steps` that changed code makes a `--continue` redo. */
  readonly changes: readonly { readonly why: string; readonly steps: readonly ListedStep[] }[];
  /** The result of an added step is unknown, so the preview may have missed the code after it. */
  readonly partial: boolean;
  /** The assumptions that the attempt undoes, with all that rests on them. Absent if there are none. */
  readonly undoes?: readonly Pick<Assumption, "id" | "agent" | "assume" | "end">[];
  /**
   * With `clean` or `undoes`: the worktrees to restore, each with its checkpoint and its branch's
   * commit.
   */
  readonly restores?: readonly {
    readonly worktree: string;
    readonly commit: string;
    readonly head: string;
  }[];
}

/** What the attempt would rewind as it starts. Runs no code, and throws if it would be refused. */
export async function planAttempt(
  options: Pick<PreviewOptions, "workflow" | "id" | "store" | "clock">,
  asked: AskedAttempt,
): Promise<RewindPreview> {
  return planOn(await readRecord(options), asked, options.clock.now());
}

/**
 * Like `planAttempt`, but also runs the code, to find what the attempt would rewind where the code
 * has changed.
 */
export async function previewRewind(
  options: PreviewOptions,
  asked: AskedAttempt,
): Promise<RewindPreview> {
  const record = await readRecord(options);
  const planned = planOn(record, asked, options.clock.now());
  // A retry never redoes changed code. A change holds the run instead.
  if (planned.items.length > 0) return planned;

  const { rewinds, added } = await findRewinds(options, record, asked);
  const list = (ids: readonly string[]): ListedStep[] =>
    listSteps(
      record.steps,
      ids.filter((id) => record.steps.get(id)),
    );
  return {
    ...planned,
    ...filesAndAssumptions(record, asked, rewinds),
    steps: list(rewinds.flatMap(({ steps }) => steps)),
    reopened: list(rewinds.flatMap(({ reopened = [] }) => reopened)),
    changes: rewinds
      .filter(({ cause }) => cause === "changed")
      .map(({ why = "", steps }) => ({ why, steps: list(steps) })),
    partial: added.length > 0,
  };
}

/**
 * Replays until no more rewinds turn up. A change can reopen a cancelled item, and only another
 * replay finds the changed turns in that item.
 */
async function findRewinds(
  options: PreviewOptions,
  record: RecordRead,
  asked: AskedAttempt,
): Promise<{ rewinds: Rewind[]; added: readonly string[] }> {
  const rewinds: Rewind[] = [];
  for (let changed: string[] = []; ; ) {
    const { written, added } = await replayCopy(options, record, { ...asked, changed });
    const found = written.filter((entry) => entry.type === "rewound");
    rewinds.push(...found);
    const changes = found.filter(({ cause }) => cause === "changed");
    const reopened = changes.flatMap(({ reopened = [] }) => reopened);
    if (!reopened.some((id) => record.steps.find("item", id)?.cancelled)) return { rewinds, added };
    changed = [...changed, ...changes.flatMap(({ steps }) => steps)];
  }
}

function planOn(record: RecordRead, asked: AskedAttempt, now: number): RewindPreview {
  const { state, steps } = record;
  const refusal = laterRefusal(state, asked, now);
  if (refusal) throw new AwfError(refusal.code, refusal.error);
  return previewOf(record, asked, planRewind(steps, state, asked));
}

export function previewOf(
  record: Pick<RecordRead, "state" | "steps">,
  asked: AskedAttempt,
  { rewind, items, toConfirm }: PlannedRewind,
): RewindPreview {
  const { steps } = record;
  return {
    items,
    steps: listSteps(steps, rewind?.steps ?? []),
    reopened: listSteps(steps, rewind?.reopened ?? []),
    toConfirm: listSteps(
      steps,
      toConfirm.map(({ id }) => id),
    ),
    changes: [],
    partial: false,
    ...filesAndAssumptions(record, asked, rewind ? [rewind] : []),
  };
}

function filesAndAssumptions(
  { state: { assumptions = [] } }: Pick<RecordRead, "state">,
  { clean }: AskedAttempt,
  rewinds: readonly Rewind[],
): Pick<RewindPreview, "restores" | "undoes"> {
  const ids = rewinds.flatMap(({ undoes = [] }) => undoes);
  const undoes = assumptions
    .filter(({ id }) => ids.includes(id))
    .map(({ id, agent, assume, end }) => ({ id, agent, assume, end }));
  // A repeated replay plans the same restores again, so keep only the last for each worktree.
  const latest = new Map(
    rewinds.flatMap((it) => it.restores ?? []).map((it) => [it.worktree, it.to]),
  );
  const restores = [...latest].map(([worktree, { commit, head }]) => ({ worktree, commit, head }));
  return {
    restores: clean || restores.length > 0 ? restores : undefined,
    ...(undoes.length > 0 && { undoes }),
  };
}
