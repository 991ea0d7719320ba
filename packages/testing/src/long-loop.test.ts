import { RunRecord } from "@awf/core";
import { loadState } from "@awf/core/internal";
import { defineWorkflow, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer } from "./index.ts";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { VirtualClock } from "./virtual-clock.ts";

const REF = "loop/test";
const EVENTS = 45;

const loop = defineWorkflow({
  meta: { name: "loop" },
  events: { tick: z.number() },
  async run(wf) {
    const agent = await wf.agents.open({ key: "a", runtime: "codex" });
    const total = wf.state("total", 0);
    const list = await wf.step("list", () => []);
    // The code may do as it likes with a value that it was handed.
    list.push("changed");
    for await (const { tick } of wf.select({ tick: wf.signal("tick") })) {
      await agent.run({ prompt: `Look at ${tick.data}.` });
      total.set(await wf.step("add", () => total.get() + tick.data));
      if (tick.data === EVENTS) return { total: total.get(), turns: wf.usage().length, list };
    }
  },
});

/** The run parks between its events. `reads` has the position from which each wake read it. */
async function play(snapshots) {
  const store = Object.assign(new MemoryStore(), { snapshots });
  const reads = [];
  const counted = {
    id: store.id,
    snapshots,
    watch: (changed) => store.watch(changed),
    append: (change) => store.append(change),
    read: (ref, after) => reads.push(after) && store.read(ref, after),
  };
  const intercept = (process) => ({ ...process, store: counted });
  const rig = { cwd: "/", store, clock: new VirtualClock(0), purelyVirtual: true, intercept };
  const events = Array.from({ length: EVENTS }, (_, n) => n + 1).map((n) => ({
    id: `event-${n}`,
    name: "tick",
    data: n,
    after: `${n}m`,
  }));
  const { ending, entries } = await runOn(rig, loop, { agents: { a: answer("Seen.") }, events });
  return { ending, entries, store, fromStart: reads.filter((after) => after === 0).length };
}

function keptSnapshots() {
  const kept = new Map();
  return { get: async (ref) => kept.get(ref), put: async (ref, _, bytes) => kept.set(ref, bytes) };
}

test("an old loop wakes from its snapshot, and does just what it does without one", async () => {
  const [plain, cached] = [await play(undefined), await play(keptSnapshots())];
  expect(cached.ending.value).toEqual({ total: 1035, turns: EVENTS, list: ["changed"] });
  expect(cached.entries).toEqual(plain.entries);
  expect(plain.fromStart).toBeGreaterThanOrEqual(EVENTS);
  expect(cached.fromStart).toBeLessThan(12);

  const { store, entries } = cached;
  const record = new RunRecord(store, REF, Date.now, (await loadState(store, REF)).state);
  const { event } = entries.find(({ type }) => type === "event");
  const refusalOf = async (id) =>
    (await record.submit({ type: "emit", event: { ...event, id } })).refusal.code;
  expect(await refusalOf(event.id)).toBe("duplicate");
  expect(await refusalOf(event.id.slice(1))).toBe("ended");
});

test("a snapshot that cannot be written fails nothing", async () => {
  let tries = 0;
  const put = async () => {
    tries++;
    throw new Error("The disk is full.");
  };
  const { ending } = await play({ ...keptSnapshots(), put });
  expect(ending.outcome).toBe("completed");
  expect(tries).toBeGreaterThan(0);
});
