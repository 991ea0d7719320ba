import { apply, initialState, summaryOf } from "../../packages/core/dist/index.js";

/** @import { Entry, Store } from "../../packages/core/dist/index.js" */

/**
 * Writes `size` runs of one item straight to the store. The newest is held, and `fails` picks those
 * whose item has failed. It and `ageOf` are given a run's place, counted from the newest.
 * @param {Store} store
 * @param {number} size
 * @param {{ ageOf(place: number): number, fails(place: number): boolean }} history
 */
export async function seedNightlyRuns(store, size, { ageOf, fails }) {
  for (let place = size - 1; place >= 0; place--) {
    const at = Date.now() - ageOf(place);
    const entries = entriesOf(place === 0, !fails(place), at);
    const state = entries.reduce(apply, initialState(`nightly/r${place}`));
    await store.append({ position: 0, entries, summary: summaryOf(state) });
  }
  return store;
}

/**
 * @param {boolean} isHeld
 * @param {boolean} ok
 * @param {number} at
 * @returns {Entry[]}
 */
function entriesOf(isHeld, ok, at) {
  const held = /** @type {const} */ ({
    code: "load",
    why: "It does not load.",
    next: "awf retry nightly/r0",
  });
  /** @type {Extract<Entry, { type: "attempt-ended" }>["ending"]} */
  const ending = isHeld ? { outcome: "parked", reason: "held", held } : { outcome: "completed" };
  const launch = { file: "/flow.ts", cwd: "/", args: null };
  return [
    { at, type: "attempt-started", attempt: 1, format: 2, launch },
    { at, type: "items-listed", step: "parallel#1", items: [{ slot: 0, key: "a" }] },
    { at, type: "item-ended", branch: "parallel#1[0]/", key: "a", ok },
    { at, type: "attempt-ended", attempt: 1, ending },
  ];
}
