import { readFileSync } from "node:fs";
import { apply, initialState } from "@awf/core";
import { loadHistory, loadState, RunHistory, saveSnapshot } from "@awf/core/internal";
import { expect, test } from "vitest";
import { randomFrom } from "./test-support/random.ts";
import { variedRuns } from "./test-support/varied-runs.ts";

const REF = "flow/test";
const runs = await variedRuns();

/** A store that has the first `length` of the entries, and counts those that it gives. */
function storeOf(entries) {
  const bodies = entries.map((entry) => JSON.stringify(entry));
  const store = {
    length: bodies.length,
    given: 0,
    async read(_ref, after) {
      const found = bodies.slice(after, store.length);
      store.given += found.length;
      return found.map((body) => JSON.parse(body));
    },
    snapshots: {
      get: async () => store.bytes,
      put: async (_ref, _position, bytes) => void Object.assign(store, { bytes }),
    },
  };
  return store;
}

async function foldAll(store) {
  const entries = await store.read(REF, 0);
  const history = new RunHistory();
  for (const entry of entries) history.add(entry);
  return { state: entries.reduce(apply, initialState(REF)), history };
}

/** Every field in order, with each class, and which steps and uses are the same object. */
function dump({ state, history }) {
  // Asking for the oldest item unpacks a list.
  history.endingOf(1);
  history.operations.all();
  const { worktreeHistory } = history.steps;
  for (const key of state.worktrees.keys()) worktreeHistory.usesOf(key);

  const seen = new Map();
  return JSON.stringify({ state, history }, (_key, value) => {
    if (value === undefined || Number.isNaN(value)) return `${value}`;
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    if (seen.has(value)) return `the same as ${seen.get(value)}`;
    if ("start" in value && ("beside" in value || "branch" in value)) seen.set(value, seen.size);
    const { name } = value.constructor;
    if (Symbol.iterator in value) return [name, value.size, ...value];
    return name === "Object" ? value : [name, { ...value }];
  });
}

test("the runs have every kind of entry", () => {
  const source = readFileSync(new URL("../../core/src/apply.ts", import.meta.url), "utf8");
  const kinds = [...source.matchAll(/case "([\w-]+)":/g)].map(([, kind]) => kind);
  const met = new Set(runs.flat().map(({ type }) => type));
  expect(kinds.length).toBeGreaterThan(50);
  expect(kinds.filter((kind) => !met.has(kind))).toEqual([]);
});

test("a snapshot and the entries after it fold into what all the entries do", async () => {
  for (const [seed, entries] of runs.entries()) {
    const random = randomFrom(seed);
    const store = storeOf(entries);
    // Each snapshot is made from the one before, so what one loses stays lost.
    for (let cut = 1; cut <= entries.length; cut += random.pick([1, 1, 2, 5, 20])) {
      store.length = cut;
      await saveSnapshot(store, REF, random.between(1, 3));
      if (!random.chance(0.1) && cut < entries.length - 5) continue;

      store.length = random.between(cut, entries.length);
      store.given = 0;
      const loaded = await loadHistory(store, REF);
      expect(store.given).toBe(store.length - cut + 1);
      expect(dump(loaded), `run ${seed}, cut at ${cut}`).toBe(dump(await foldAll(store)));
    }
  }
});

test.each([
  ["is missing", () => undefined],
  ["is empty", () => new Uint8Array()],
  ["is cut short", (bytes) => bytes.subarray(0, -1)],
  ["has one bit changed", (bytes) => bytes.with(bytes.length >> 1, bytes[bytes.length >> 1] ^ 1)],
  ["is of another version", (bytes) => bytes.with(0, bytes[0] ^ 1)],
  ["cannot be read", () => Promise.reject(new Error("no such table"))],
])("a snapshot that %s changes nothing", async (_, spoil) => {
  const store = storeOf(runs[0]);
  await saveSnapshot(store, REF);
  store.snapshots.get = async () => spoil(store.bytes);
  const loaded = await loadHistory(store, REF);
  expect(loaded.snapshot).toBeUndefined();
  expect(dump(loaded)).toBe(dump(await foldAll(store)));
});

test("a snapshot is not used for another run, or for one that was restored from a backup", async () => {
  const store = storeOf(runs[0]);
  store.length = 10;
  await saveSnapshot(store, REF);
  expect((await loadState(store, "flow/other")).state.ref).toBe("flow/other");

  const later = runs[0].map((entry) => ({ ...entry, at: entry.at + 1 }));
  for (const other of [storeOf(later), storeOf(runs[0].slice(0, 9))]) {
    other.bytes = store.bytes;
    expect(dump(await loadHistory(other, REF))).toBe(dump(await foldAll(other)));
  }
});

// V8 writes values that are nested more deeply than it can read, from about 1,900 levels.
test.each([1500, 2400])("a value that is nested %i deep changes nothing", async (depth) => {
  const text = `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;
  const value = JSON.parse(text);
  const [started] = runs[0];
  const ended = { type: "attempt-ended", at: 1, ending: { outcome: "completed" } };
  const later = [2, 3].flatMap((attempt) => [{ ...started, attempt }, ended]);
  const inStep = [started, { type: "step-ended", at: 1, step: "step:deep#1", value }];
  const inChunk = [started, { ...ended, ending: { ...ended.ending, value } }, ...later];
  const [first, second] = await Promise.all(
    [inStep, inChunk].map(async (entries) => {
      const store = storeOf(entries);
      await saveSnapshot(store, REF, 1).catch(() => undefined);
      return (await loadHistory(store, REF)).history;
    }),
  );
  expect(JSON.stringify(first.steps.get("step:deep#1").value)).toBe(text);
  expect(JSON.stringify(second.endingOf(1).value)).toBe(text);
});
