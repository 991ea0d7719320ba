import type { Slot } from "../scopes/branch.ts";

/**
 * Starts `run` for each item in order, with at most `limit` of them holding a slot. An item that has
 * freed its slot gets the next one ahead of those that have not started.
 */
export function withSlots<Item>(
  items: readonly Item[],
  limit: number,
  run: (item: Item, slot: Slot) => Promise<void>,
): Promise<void> {
  const returning = new Set<() => void>();
  let vacant = limit;
  let started = 0;
  let unfinished = items.length;

  return new Promise((resolve, reject) => {
    const fill = (): void => {
      while (vacant > 0 && (returning.size > 0 || started < items.length)) {
        vacant--;
        const [resume] = returning;
        if (resume) resume();
        else start(items[started++] as Item);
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
      run(item, slot).then(() => {
        if (back) returning.delete(back.resume);
        unfinished--;
        free();
      }, reject);
    };
    fill();
  });
}
