import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";
import { killable } from "./killable.ts";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { VirtualClock } from "./virtual-clock.ts";

const DAY = 86_400_000;

test.each([
  ["sleeps", (wf, name, time) => wf.sleep(name, time)],
  ["races", (wf, name, time) => wf.race(name, { time })],
])("%s that a late wake finds overdue end in the order of their times", async (_, wait) => {
  const workflow = defineWorkflow({
    meta: { name: "flow" },
    async run(wf) {
      const order = [];
      const times = { last: "3h", second: "2h", third: "2h", first: "1h" };
      const waits = Object.entries(times).map(([name, time]) =>
        wait(wf, name, time).then(() => order.push(name)),
      );
      await wf.sleep("until the crash", "1m");
      await Promise.all(waits);
      return [wf.attempt, ...order];
    },
  });
  const clock = new VirtualClock(0);
  const intercept = (process) => killable(process, () => clock.now() === 60_000, DAY);
  const rig = { cwd: "/", store: new MemoryStore(), clock, intercept, purelyVirtual: true };
  const { ending } = await runOn(rig, workflow, {});
  expect(ending.value).toEqual([2, "first", "second", "third", "last"]);
});
