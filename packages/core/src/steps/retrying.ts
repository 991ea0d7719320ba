import { AwfError } from "../errors.ts";
import { splitQualified } from "../values/names.ts";
import { firstFew } from "../values/text.ts";
import { isFinished } from "./continuing.ts";
import { listItems } from "./items.ts";
import { comesAfter, isLast, type RewindPlan } from "./rewind-plan.ts";
import {
  hasResult,
  isEffect,
  isFinishedWork,
  isSection,
  isUnanswered,
  type Step,
  type StepOf,
} from "./step.ts";
import { isReplayed } from "./step-id.ts";
import type { StepIndex } from "./step-index.ts";
import type { StepTree } from "./step-tree.ts";

const LISTED = 20;

/** What `awf retry` can redo by itself: an item of a `wf.parallel`, or a `wf.call`. */
export interface Retriable {
  readonly step: StepOf<"item"> | StepOf<"call">;
  readonly key: string;
  /** An item's place in its list. */
  readonly index?: number;
}

/**
 * The items and calls that `awf retry` redoes: those in `names`, by key or id, or else the failed
 * ones. If failures are nested, only the innermost are redone. Throws on an unknown name.
 */
export function itemsToRetry(steps: StepIndex, names: readonly string[]): Retriable[] {
  const items = listRetriable(steps);
  if (names.length === 0) {
    const failed = items.filter(({ step }) => step.error && !isCaughtStop(steps, step));
    const around = new Set(failed.flatMap(({ step }) => steps.ancestorsOf(step)));
    return failed.filter(({ step }) => !around.has(step));
  }
  const named = names.flatMap((name) => {
    const byKey = items.filter(({ key, step }) => [key, shortKeyOf(step), step.id].includes(name));
    const found = byKey.length > 0 ? byKey : items.filter((it) => isAt(steps, it, name));
    if (found.length === 0) throw noSuchItem(name, items);
    const failed = found.filter(({ step }) => step.error);
    return failed.length > 0 ? failed : found;
  });
  // An item and the call inside it often share a key. Redoing the item redoes the call too.
  const chosen = new Set<Step>(named.map(({ step }) => step));
  return [...new Set(named)].filter(
    ({ step }) => step.kind === "item" || !steps.ancestorsOf(step).some((it) => chosen.has(it)),
  );
}

/** A child that stopped on purpose, and whose parent went on, has not failed. */
function isCaughtStop(steps: StepIndex, step: Step): boolean {
  const { id, kind, error } = step;
  if (kind !== "call" || error?.name !== "ChildStoppedError") return false;
  const failedByIt = (it: Step): boolean =>
    it.kind === "item" && it.error?.message === error.message;
  return !steps.blamed?.includes(id) && !steps.ancestorsOf(step).some(failedByIt);
}

export function listRetriable(steps: StepTree): Retriable[] {
  const items = listItems(steps);
  const listed = new Set<Step>(items.map(({ step }) => step));
  // No replay reaches what is in an unlisted item, or in the function of a `wf.step`.
  const isReached = (around: Step): boolean =>
    around.kind === "item" ? listed.has(around) : !isEffect(around);
  const calls = steps
    .all()
    .filter((step) => step.kind === "call")
    .filter((step) => isReplayed(step.branch) && !step.optional)
    .filter((step) => steps.ancestorsOf(step).every(isReached))
    .sort((a, b) => a.start - b.start);
  return [...items, ...calls.map((step) => ({ step, key: step.name ?? "" }))];
}

function shortKeyOf(step: Retriable["step"]): string | undefined {
  return step.kind === "item" ? step.key : splitQualified(step.name ?? "").name;
}

/**
 * Plans to redo each item or call from its start, and the code that ran after it joined. `inPlace`
 * means that no list has joined yet.
 *
 * Returns the finished effects outside the failed items that would be repeated. The operator must
 * agree to those.
 */
export function retryItems(
  plan: RewindPlan,
  items: readonly Retriable["step"][],
  inPlace = false,
): Step[] {
  const { steps } = plan;
  const itemsAround = (step: Step): StepOf<"item">[] =>
    steps.ancestorsOf(step).filter((it) => it.kind === "item");
  /** By depth: the keys of the retried items, and of the items around them. */
  const keysAt: Set<string | undefined>[] = [];
  for (const item of items) {
    const nest = [item, ...itemsAround(item)].filter((it) => it.kind === "item").reverse();
    for (const [depth, { key }] of nest.entries())
      keysAt[depth] = (keysAt[depth] ?? new Set()).add(key);
  }
  const restart = (item: Step): void => {
    for (const step of steps.childrenOf(item)) plan.drop(step);
    plan.reopen(item);
    plan.restarted.add(item);
  };
  const holdsKeyedList = (step: Step): boolean =>
    steps.subtree(step).some((it) => it.kind === "parallel" && it.keyed);
  /**
   * Lets the code around the keyed lists in `step` run again. If `stands`, the item is not being
   * retried, and its other steps keep their results.
   */
  const reenter = (step: Step, depth: number, stands: boolean): void => {
    if (!holdsKeyedList(step) || (stands && step.kind === "step")) {
      if (stands) plan.makeOptional(step);
      else plan.drop(step);
      return;
    }
    plan.reopen(step);
    plan.makeOptional(step);
    const keyed = step.kind === "parallel" && step.keyed;
    for (const child of steps.childrenOf(step)) {
      if (!keyed || child.kind !== "item") reenter(child, depth, stands);
      else if (keysAt[depth]?.has(child.key) || child.cancelled) restart(child);
      else if (!child.error && holdsKeyedList(child)) reenter(child, depth, true);
    }
  };

  const later = new Set<Step>();
  for (const item of items) {
    restart(item);
    if (inPlace) continue;
    plan.reopenAround(item);
    for (const step of comesAfter(steps, item, item.end ?? item.start)) later.add(step);
    for (const { branch } of steps.ancestorsOf(item)) {
      for (const step of steps.in(branch)) if (step.kind === "deadline") plan.drop(step);
    }
  }
  for (const step of later) reenter(step, itemsAround(step).length, false);
  // A cancelled item resumes where it stopped. Retry any failure that it had just met, which would
  // otherwise end it at once.
  for (const item of [...plan.reopened]) {
    if (item.kind !== "item" || !item.cancelled) continue;
    for (const step of steps.subtree(item)) {
      if (step.error && hasResult(step) && isLast(steps, step)) plan.drop(step);
      else if (isUnanswered(step) && isWhereItStopped(steps, item, step)) plan.drop(step);
      else if (step.error && isSection(step.kind) && isWhereItStopped(steps, item, step))
        plan.reopen(step);
    }
  }

  const inFailed = new Set(items.flatMap((item) => (item.error ? steps.subtree(item) : [])));
  return [...plan.dropped]
    .filter((step) => isEffect(step) && isFinishedWork(step) && !inFailed.has(step))
    .sort((a, b) => a.start - b.start);
}

/** Whether the code of `item` had got no further than `step`, which is inside it. */
function isWhereItStopped(steps: StepTree, item: Step, step: Step): boolean {
  const around = steps.ancestorsOf(step);
  const between = around.slice(0, around.indexOf(item));
  return !between.some(isFinished) && [step, ...between].every((it) => isLast(steps, it));
}

/**
 * Whether `name` is the item's index. An item with a `key` cannot be named by index, since its list
 * may be reordered.
 */
function isAt(steps: StepTree, { step, index }: Retriable, name: string): boolean {
  return index !== undefined && `${index}` === name && !steps.find("parallel", step.branch)?.keyed;
}

function noSuchItem(name: string, items: readonly Retriable[]): AwfError {
  const keys = [...new Set(items.map(({ key }) => key))];
  const known =
    keys.length === 0
      ? "It has run no wf.parallel or wf.call, so leave out --item."
      : `Its items: ${firstFew(keys, LISTED)}.`;
  return new AwfError("usage", `The run has no item ${JSON.stringify(name)}. ${known}`);
}
