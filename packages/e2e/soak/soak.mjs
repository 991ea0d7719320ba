import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { openDatabase } from "../../../scripts/open-database.mjs";
import { openBench } from "./bench.mjs";
import { trial } from "./trial.mjs";

/**
 * Kills runs until `enough(tally)`, and gives the tally. Rejects if anything was lost, done twice
 * or left running, and then keeps its folder. The seed fixes the choices, but not the scheduling.
 */
export async function soak({ seed, enough, onRun, harness = "cursor" }) {
  const bench = await openBench(harness);
  const tally = { runs: 0, kills: 0, recoveries: 0, sendersKilled: 0, events: 0, replies: 0 };
  let streams = 0;
  const random = () => dice(seed + 7919 * streams++);
  let keep = true;
  try {
    while (!enough(tally)) {
      await trial(bench, { id: `r${++tally.runs}`, random, tally, enough: () => enough(tally) });
      await expectNoProcess(bench);
      onRun?.(tally);
    }
    const database = openDatabase(bench.recordFile);
    const verdict = database.prepare("PRAGMA integrity_check").get().integrity_check;
    database.close();
    assert.equal(verdict, "ok");
    keep = false;
    return tally;
  } catch (error) {
    error.message += `\nThe seed was ${seed}. The project is kept in ${bench.folder}.`;
    throw error;
  } finally {
    await bench.close({ keep });
  }
}

async function expectNoProcess(bench) {
  for (const end = Date.now() + 30_000; bench.processes().size > 0; await sleep(100))
    assert(Date.now() < end, `Orphans:\n${[...bench.processes().values()].join("\n")}`);
}

/** Gives whole numbers from 0, below `sides`. */
function dice(seed) {
  let state = seed;
  return (sides) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * sides);
  };
}
