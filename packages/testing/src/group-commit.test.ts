import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";
import { killable } from "./killable.ts";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { VirtualClock } from "./virtual-clock.ts";

const ITEMS = ["a", "b", "c", "d", "e"];
const ROUNDS = [1, 2, 3];

/** Items that each take three steps in a row. The run is killed at its `cut`th point. */
async function run(cut?: number) {
  const store = new MemoryStore();
  const itemEnds: number[] = [];
  const finished = new Set<string>();
  const stored = new Set<unknown>();
  const unwritten = new Set<string>();
  const faults: string[] = [];
  const append = store.append.bind(store);
  store.append = async (change) => {
    const result = await append(change);
    if (result.kind !== "appended") return result;
    const ends = change.entries.filter(({ type }) => type === "item-ended");
    if (ends.length > 0) itemEnds.push(ends.length);
    for (const entry of change.entries) if (entry.type === "step-ended") stored.add(entry.value);
    return result;
  };
  const workflow = defineWorkflow({
    meta: { name: "grouped" },
    run: (wf) =>
      wf.parallel(ITEMS, async (item) => {
        let all = "";
        for (const round of ROUNDS) {
          const name = `${item}${round}`;
          all += await wf.step(name, () => {
            if (stored.has(name)) faults.push(`${name} ran again, though it was recorded`);
            finished.add(name);
            return name;
          });
          if (!stored.has(name)) faults.push(`${name} was handed back before it was recorded`);
          // The code that follows a result could block the process, and then be killed.
          for (const other of finished) if (!stored.has(other)) unwritten.add(other);
        }
        return all;
      }),
  });
  const points: string[] = [];
  const intercept = (process) => killable(process, (point) => points.push(point) === cut);
  const rig = { cwd: "/", store, clock: new VirtualClock(0), purelyVirtual: true, intercept };
  const { ending } = await runOn(rig, workflow, { park: true });
  return { value: ending.value, itemEnds, unwritten, faults, points };
}

test("the ends of a parallel's items share a commit", async () => {
  const { itemEnds, faults } = await run();
  expect(itemEnds).toEqual([ITEMS.length]);
  expect(faults).toEqual([]);
});

test("a finished step is written before another item's code gets its next result", async () => {
  expect([...(await run()).unwritten]).toEqual([]);
});

test("a kill beside any group loses no step that the code was handed, and repeats none", async () => {
  const whole = await run();
  expect(whole.value).toEqual(ITEMS.map((item) => `${item}1${item}2${item}3`));
  for (const [index, point] of whole.points.entries()) {
    const { value, faults } = await run(index + 1);
    expect({ value, faults }, `${index + 1}, ${point}`).toEqual({ value: whole.value, faults: [] });
  }
});
