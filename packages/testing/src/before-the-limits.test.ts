import { defineWorkflow, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { VirtualClock } from "./virtual-clock.ts";

const PLACEHOLDER = "too much";
const nested = (levels) => JSON.parse("[".repeat(levels) + "]".repeat(levels));
const define = (run) =>
  defineWorkflow({
    meta: { name: "flow" },
    args: z.object({ list: z.json().optional() }),
    events: { go: z.json() },
    run,
  });
const race = async (wf) => (await wf.race("go", { go: wf.signal("go") })).go.data;
const receive = async (wf) => (await wf.receive())[0].data;

/** Plays two tests on one run, whose record holds `value` wherever it was given the placeholder. */
async function withStored(value, first, second) {
  const store = new MemoryStore();
  const append = store.append.bind(store);
  store.append = (change) =>
    append(
      JSON.parse(JSON.stringify(change).replaceAll(`"${PLACEHOLDER}"`, JSON.stringify(value))),
    );
  const rig = { cwd: "/", store, clock: new VirtualClock(0), purelyVirtual: true };
  const earlier = await runOn(rig, define(first.run), first.options ?? {});
  return runOn(rig, define(second.run), { earlier, ...second.options });
}

test.each([
  ["race", race],
  ["receive", receive],
])("%s skips a recorded event that is too deep to read", async (_name, run) => {
  const events = [
    { name: "go", data: PLACEHOLDER, after: "1m" },
    { name: "go", data: "next", after: "1h" },
  ];
  const { ending, entries } = await withStored(nested(4000), { run }, { run, options: { events } });
  expect(ending).toEqual({ outcome: "completed", value: "next" });
  const logs = entries.filter(({ type }) => type === "log").map(({ message }) => message);
  expect(logs).toContainEqual(expect.stringMatching(/is skipped: .*100 levels/));
});

test("a recorded event, and args, that are over the limit but readable still count", async () => {
  const run = async (wf, { list }) => [list, await race(wf)].map((v) => JSON.stringify(v).length);
  const { ending } = await withStored(
    nested(150),
    { run, options: { args: { list: PLACEHOLDER } } },
    { run, options: { args: { list: nested(150) }, event: { name: "go", data: PLACEHOLDER } } },
  );
  expect(ending.value).toEqual([300, 300]);
});

test.each([
  ["deep", nested(150)],
  ["large", "x".repeat(17 * 2 ** 20)],
])("a recorded value that is too %s for today is replayed", async (_name, value) => {
  const run = async (wf) => {
    const step = await wf.step("s", () => PLACEHOLDER);
    const stage = await wf.stage("s", () => PLACEHOLDER);
    await race(wf);
    return [step, stage].map((each) => JSON.stringify(each).length);
  };
  const options = { event: { name: "go", data: 1 } };
  const { ending } = await withStored(value, { run }, { run, options });
  expect(ending.value).toEqual(Array(2).fill(JSON.stringify(value).length));
});
