import type { Slot } from "../scopes/branch.ts";

export interface SlotQueue<Item> {
  /** Runs an item that has ended once more, ahead of those that have not started. */
  requeue(item: Item): void;
  /** A wait for the items that have not ended, if there are any. Ask again once it resolves. */
  unfinished(): Promise<void> | undefined;
}

/**
 * Starts `run` for each item in order, with at most `limit` of them holding a slot. An item that has
 * freed its slot gets the next one ahead of those that have not started.
 *
 * p-limit does not fit: its tasks cannot free a slot and take it again, or jump the queue.
 */
export function withSlots<Item>(
  items: readonly Item[],
  limit: number,
  run: (item: Item, slot: Slot) => Promise<void>,
): SlotQueue<Item> {
  const returning = new Set<() => void>();
  const requeued: Item[] = [];
  let vacant = limit;
  let started = 0;
  let unfinished = items.length;
  let resolve = (): void => undefined;
  let reject = (_error: unknown): void => undefined;

  const fill = (): void => {
    while (vacant > 0 && (returning.size + requeued.length > 0 || started < items.length)) {
      vacant--;
      const [resume] = returning;
      if (resume) resume();
      else start((requeued.length > 0 ? requeued.shift() : items[started++]) as Item);
    }
    if (unfinished === 0) resolve();
  };
  const start = (item: Item): void => {
    let isFree = false;
    let back: { readonly taken: Promise<void>; resume(): void } | undefined;
    const free = (): void => {
      if (!isFree) vacant++;
      isFree = true;
      fill();
    };
    const takeAgain = (): Promise<void> => {
      if (back) return back.taken;
      let resume = (): void => undefined;
      const taken = new Promise<void>((wake) => {
        resume = () => {
          returning.delete(resume);
          isFree = false;
          back = undefined;
          wake();
        };
      });
      back = { taken, resume };
      returning.add(resume);
      fill();
      return taken;
    };
    const slot = {
      get isFree() {
        return isFree;
      },
      free,
      takeAgain,
    };
    run(item, slot).then(
      () => {
        if (back) returning.delete(back.resume);
        unfinished--;
        free();
      },
      (error) => reject(error),
    );
  };
  fill();
  return {
    requeue(item) {
      unfinished++;
      requeued.push(item);
      fill();
    },
    unfinished: () =>
      unfinished === 0
        ? undefined
        : new Promise((...settlers) => {
            [resolve, reject] = settlers;
          }),
  };
}
