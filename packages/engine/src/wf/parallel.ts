import { type Clock, messageOf } from "@awf/core";
import { formatStepId, type StepOf } from "@awf/core/internal";
import type { Awaitable, ParallelOptions, Settled } from "@awf/workflow";
import { codeOf } from "../replay/hash.ts";
import type { Replay } from "../replay/replay.ts";
import { describeError } from "../replay/thrown.ts";
import type { ItemRewinds } from "../rewinding/item-rewinds.ts";
import { OpenList } from "../rewinding/open-list.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import type { Slot } from "../scopes/branch.ts";
import type { Scope } from "../scopes/scope.ts";
import { ScopeEnd } from "../scopes/scope-end.ts";
import { withSlots } from "./concurrency.ts";
import { deadlineFor } from "./deadline.ts";
import { keysOf, matchItems } from "./item-matching.ts";
import { checkList, type RecordedList, recordedList, sameList } from "./recorded-list.ts";

type Options<Item> = ParallelOptions<Item> & { readonly settle?: boolean };

interface ParallelDeps {
  readonly clock: Clock;
  readonly replay: Replay;
  readonly rewinds: Pick<ItemRewinds, "open" | "arrivingAt">;
}

interface PlannedItem<Item> {
  readonly item: Item;
  readonly index: number;
  readonly id: string;
  /** The name that a person sees for the item. */
  readonly key: string;
  readonly recorded: StepOf<"item"> | undefined;
}

export async function parallel<Item, Value>(
  { clock, replay, rewinds }: ParallelDeps,
  scope: Scope,
  items: Iterable<Item>,
  fn: (item: Item, index: number) => Awaitable<Value>,
  options: Options<Item> = {},
): Promise<Value[] | Settled<Value>[]> {
  checkParallel(items, fn, options);
  const { concurrency = Infinity, settle = false, label } = options;
  const name = label ?? "wf.parallel";
  const all = [...items];
  const keys = keysOf(all, options.key);
  const keyed = options.key !== undefined;

  const { branch } = scope;
  const deadlineOf = deadlineFor({ clock, replay }, branch, options.timeout);
  const id = branch.nextStep("parallel");
  const code = codeOf(fn);
  const moving = replay.findList(id, { label, code });
  if (moving) await moving;
  const { before, known, begun } = replay.immediate<"parallel", RecordedList>(
    branch,
    { kind: "parallel", id },
    { restore: recordedList, work: () => ({ known: [], begun: new Set() }) },
  );
  const listedAt = keyed ? before?.start : undefined;
  const matches = matchItems(keys, keyed, before, known);
  if (before && matches.displaced.length + matches.removed.length > 0)
    await checkList(replay, scope, { before, begun }, matches);
  if (!sameList(before, matches.listed, keyed))
    replay.record({
      type: "items-listed",
      step: id,
      items: matches.listed,
      keyed: keyed || undefined,
      label,
      code,
    });

  const recordOf = (own: string): StepOf<"item"> | undefined =>
    replay.immediate<"item", StepOf<"item"> | undefined>(
      branch,
      { kind: "item", id: own },
      { restore: (step) => step, work: () => undefined },
    );
  const planned = matches.listed.map(({ slot: count, key }, index): PlannedItem<Item> => {
    const own = formatStepId({ branch: id, kind: "item", count });
    const recorded = recordOf(own);
    return { item: all[index] as Item, index, id: own, key: key ?? String(index), recorded };
  });
  const failedFirst = settle ? undefined : firstFailure(planned);
  const results: Settled<Value>[] = [];
  const running = new Set<Scope>();
  let failure: { readonly error: unknown; readonly end: ScopeEnd } | undefined;
  /** The errors that other items threw before the recorded first failure was replayed. */
  const otherErrors: unknown[] = [];

  /** `inner` is absent for an item that never started. */
  const recordEnd = (plan: PlannedItem<Item>, inner?: Scope, thrown?: { error: unknown }): void => {
    const { id: own, key, recorded } = plan;
    const cancelled = !inner || (failure !== undefined && thrown?.error === failure.end);
    const error = cancelled ? undefined : thrown;
    if (error) replay.blame.note(error.error, own);
    const unchanged = cancelled || recorded?.cancelled || !recorded?.error === !error;
    if (scope.end || (recorded?.end !== undefined && !recorded.optional && unchanged)) return;
    replay.record({
      type: "item-ended",
      branch: own,
      key,
      ok: !cancelled && !error,
      cancelled: cancelled || undefined,
      error: error && describeError(error.error),
      timedOut: (error && error.error === inner?.end) || undefined,
    });
    // Whatever the record has after the `parallel` now comes after this entry.
    branch.markNewWork();
  };
  /** Returns true if a rewind has cut the item short, in which case its result is ignored. */
  const runItem = async (plan: PlannedItem<Item>, slot: Slot): Promise<boolean> => {
    const { item, index, id: own, key, recorded: owner } = plan;
    const open = owner?.end === undefined;
    if (open && !owner?.started) replay.record({ type: "item-started", branch: own, key });
    const cancelled = owner?.cancelled || (open && failedFirst !== undefined);
    const inner = scope.child({
      name,
      deadline: deadlineOf(owner),
      branch: branch.fork(own, { owner, cancelled, listedAt, slot }),
    });
    running.add(inner);
    try {
      const ended = inner.run(() => replay.branches.run(inner, () => fn(item, index)));
      list.started(own, inner, ended);
      const value = await ended;
      if (inner.isRewound) return true;
      results[index] = { ok: true, value };
      recordEnd(plan, inner);
    } catch (error) {
      if (inner.isRewound) return true;
      results[index] = { ok: false, error: asError(error) };
      const waitsForFirst = failedFirst !== undefined && failedFirst !== plan;
      if (waitsForFirst) otherErrors.push(error);
      recordEnd(plan, waitsForFirst && cancelled ? undefined : inner, { error });
      if (!settle && !failure && !waitsForFirst) {
        const end = new ScopeEnd(
          "cancelled",
          `another item of ${name} failed: ${messageOf(error)}`,
        );
        failure = { error, end };
        for (const other of running) other.abort(end);
      }
    } finally {
      running.delete(inner);
    }
    return false;
  };
  /**
   * A rewound item keeps its slot, so that no other item starts on files that are being restored.
   */
  const serve = async (first: PlannedItem<Item>, slot: Slot): Promise<void> => {
    const { id: own } = first;
    for (let again = true; again || list.nextRelease(own); ) {
      const waiting = list.nextRelease(own) ?? (slot.isFree ? slot.takeAgain() : undefined);
      again = waiting !== undefined;
      if (waiting) await waiting;
      else if (!scope.end) {
        const plan = list.wasHeld(own) ? { ...first, recorded: recordOf(own) } : first;
        if (failure) recordEnd(plan);
        again = !failure && (await runItem(plan, slot));
      }
    }
    replay.branches.close(own, scope);
    list.ended(own);
  };
  const planOf = (own: string): PlannedItem<Item> | undefined =>
    planned.find((plan) => plan.id === own);
  const list = new OpenList({
    mayRewind: (own) =>
      !failure && !failedFirst && !scope.end && !replay.isBehind(branch) && !!planOf(own),
    requeue: (own) => served.requeue(planOf(own) as PlannedItem<Item>),
  });

  // Items that have begun go first, so that new work cannot take the slot of an item that is
  // waiting. Among those, an item with an assumption goes last, because it may have freed its slot
  // for the others.
  const priority = ({ id, recorded }: PlannedItem<Item>): number =>
    begun.has(recorded) ? (replay.totals.confirmations.anyIn(id) ? 1 : 2) : 0;
  const queue = [...planned].sort((a, b) => priority(b) - priority(a));
  // In a preview no item finishes its work, so a limit would hide the items behind it.
  const served = withSlots(queue, replay.isPreview ? Infinity : concurrency, serve);
  const join = rewinds.open(id, list);
  const unsettled = (): Promise<void> | undefined =>
    served.unfinished() ?? rewinds.arrivingAt(list);
  for (let waiting = unsettled(); waiting; waiting = unsettled()) await waiting;
  join();
  replay.branches.close(id, scope);

  scope.signal.throwIfAborted();
  if (failure || otherErrors.length > 0) throw failure ? failure.error : otherErrors[0];
  return settle ? results : results.flatMap((result) => (result.ok ? [result.value] : []));
}

/** The recorded failure that the `parallel` threw, if an earlier attempt got that far. */
function firstFailure<Item>(planned: readonly PlannedItem<Item>[]): PlannedItem<Item> | undefined {
  return planned
    .filter(({ recorded }) => recorded?.error && !recorded.optional)
    .sort((a, b) => (a.recorded?.end ?? 0) - (b.recorded?.end ?? 0))[0];
}

function checkParallel<Item>(items: Iterable<Item>, fn: unknown, options: Options<Item>): void {
  checkOptions("wf.parallel", options, ["concurrency", "label", "timeout", "settle", "key"]);
  const { concurrency = Infinity } = options;
  if (typeof items?.[Symbol.iterator] !== "function" || typeof fn !== "function") {
    throw misuse("wf.parallel takes a list of items, then a function to run for each.");
  }
  if (!(concurrency >= 1 && Math.floor(concurrency) === concurrency)) {
    throw misuse(`\`concurrency\` is a whole number from 1, not ${concurrency}.`);
  }
}

function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(messageOf(thrown), { cause: thrown });
}
