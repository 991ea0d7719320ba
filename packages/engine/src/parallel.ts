import { messageOf } from "@awf/core";
import type { Awaitable, ParallelOptions, Settled } from "@awf/workflow";
import type { AttemptParts } from "./attempt-parts.ts";
import { checkOptions, misuse } from "./misuse.ts";
import type { Scope } from "./scopes/scope.ts";
import { isScopeEnd, ScopeEnd } from "./scopes/scope-end.ts";
import { deadlineOf } from "./scopes/timeout.ts";

export async function parallel<Item, Value>(
  { clock, ledger, replay }: AttemptParts,
  scope: Scope,
  items: Iterable<Item>,
  fn: (item: Item, index: number) => Awaitable<Value>,
  options: ParallelOptions & { readonly settle?: boolean } = {},
): Promise<Value[] | Settled<Value>[]> {
  checkOptions("wf.parallel", options, ["concurrency", "label", "timeout", "settle"]);
  const { concurrency = Infinity, settle = false } = options;
  if (typeof items?.[Symbol.iterator] !== "function" || typeof fn !== "function") {
    throw misuse("wf.parallel takes a list of items, then a function to run for each.");
  }
  if (!(concurrency >= 1 && Math.floor(concurrency) === concurrency)) {
    throw misuse(`\`concurrency\` is a whole number from 1, not ${concurrency}.`);
  }

  const name = options.label ?? "wf.parallel";
  const { branch } = scope;
  const deadline = replay.deadline(branch, options.timeout);
  const step = branch.nextStep("parallel");
  // Forked now, so that no item inherits what a sibling's join has done to the branch.
  const start = branch.fork(step);
  const all = [...items];
  const failedAt = settle
    ? undefined
    : all
        .map((_item, index) => replay.journal.step(`${step}[${index}]/`))
        .find((ended) => ended?.value === false)?.startedAt;
  const results: Settled<Value>[] = [];
  const running = new Set<Scope>();
  let failure: { readonly error: unknown } | undefined;

  const cancelOthers = (error: unknown): void => {
    failure ??= { error };
    const end = new ScopeEnd("cancelled", `another item of ${name} failed: ${messageOf(error)}`);
    for (const other of running) other.abort(end);
  };
  const runItem = async (item: Item, index: number): Promise<void> => {
    const own = start.fork(`${step}[${index}]/`);
    // An item that ended in time once is not late for being replayed.
    const endedInTime = replay.recall(own, own.path) !== undefined;
    if (!endedInTime) own.cancelledAt ??= failedAt;
    const afresh = options.timeout instanceof Date ? undefined : options.timeout;
    const limit = endedInTime ? deadlineOf(afresh, clock.now()) : deadline;
    const inner = scope.child({ name, deadline: limit, branch: own });
    running.add(inner);
    let result: Settled<Value>;
    try {
      result = { ok: true, value: await inner.run(() => fn(item, index)) };
    } catch (error) {
      result = { ok: false, error: asError(error) };
      if (!settle) cancelOthers(error);
    }
    results[index] = result;
    branch.join(own);
    const byItself = result.ok || !isScopeEnd(result.error);
    const news = replay.journal.step(own.path)?.value !== result.ok || !endedInTime || own.diverged;
    if (byItself && news && !scope.end && (own.hasSteps || deadline !== undefined)) {
      ledger.note({ type: "item-ended", branch: own.path, ok: result.ok });
    }
    running.delete(inner);
  };

  const queue = all.entries();
  const work = async (): Promise<void> => {
    for (const [index, item] of queue) {
      if (failure || scope.end) return;
      await runItem(item, index);
    }
  };
  await Promise.all(Array.from({ length: Math.min(concurrency, all.length) }, work));

  scope.signal.throwIfAborted();
  if (failure) throw failure.error;
  return settle ? results : results.flatMap((result) => (result.ok ? [result.value] : []));
}

function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(messageOf(thrown), { cause: thrown });
}
