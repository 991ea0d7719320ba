import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { apply, RunRecord, summaryOf } from "../../../packages/core/dist/index.js";
import { openStore } from "../../../packages/store-sqlite/dist/index.js";
import { project } from "../project.mjs";
import { figure, ms, timeAtMost } from "../report.mjs";
import { medians, time } from "../sampling.mjs";

/** @typedef {Awaited<ReturnType<typeof agedRun>>} Run */
/** @typedef {import("../../../packages/core/dist/index.js").Entry} Entry */
/** @typedef {import("../../../packages/core/dist/index.js").RunState} RunState */

const [YOUNG, OLD] = [10, 10_000];
/** Enough for the old run to renew its snapshot more than once. */
const ROUNDS = { rounds: 25, warmUp: 1 };
const REF = "aging/r1";

/** Each pass takes a turn and runs a step and a `wf.state`. A pass of `stay` keeps the attempt alive. */
const WORKFLOW = `
import { defineWorkflow, ParticipantReply, z } from "@awf/workflow";

export default defineWorkflow({
  meta: { name: "aging" },
  events: { tick: z.object({}), stay: z.object({}), "boss:reply": ParticipantReply },
  async run(wf) {
    const agent = await wf.agents.open({ key: "a", runtime: "silent" });
    const boss = await wf.participants.connect({ key: "boss" });
    const count = wf.state("count", 0);
    for await (const won of wf.select({ tick: wf.signal("tick"), stay: wf.signal("stay"), boss })) {
      if (won.stay) await (await wf.agents.open({ key: "b", runtime: "silent", keepAlive: true })).run({ prompt: "Stay.", nudge: false });
      await agent.run({ prompt: "Look.", nudge: false });
      count.set(await wf.step("add", () => count.get() + 1));
    }
  },
});
`;

const CONFIG = `
import { NO_USAGE } from "@awf/harness";

const silent = {
  name: "silent",
  efforts: [],
  resumes: true,
  detect: async () => ({ found: true, path: process.execPath, version: async () => "1" }),
  open: async ({ cwd }) => ({
    ref: { id: "session", cwd },
    async *turn() {
      yield { kind: "ending", ending: { kind: "completed" }, usage: NO_USAGE };
    },
    release: async () => {},
  }),
};
export default { harnesses: [silent] };
`;

/**
 * A `select` loop that has been woken for 10,000 events, against one for 10. A wake is timed
 * from the start of `awf emit` until the woken attempt has handled the event and parked again.
 * `awf reply` answers the loop while its attempt is alive, so that it wakes nothing.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const runs = { young: await agedRun(folder, YOUNG), old: await agedRun(folder, OLD) };
  /**
   * @param {string} measure
   * @param {(run: Run) => Promise<number>} sample
   */
  const compare = async (measure, sample) => {
    const contenders = { young: () => sample(runs.young), old: () => sample(runs.old) };
    const { young, old } = await medians(contenders, ROUNDS);
    return {
      measure: `${measure} after ${figure(OLD)} events`,
      awf: ms(old),
      beside: `after ${YOUNG} ${ms(young)}`,
      ...timeAtMost(1.2, old, young, `that after ${YOUNG}`),
    };
  };

  const rows = [await compare("`awf emit` and the wake of a `select` loop", timeWake)];
  try {
    for (const run of Object.values(runs))
      await run.handle(() => run.awf.output(["emit", REF, "stay", "{}"]));
    rows.push(await compare("`awf reply`", timeReply));
  } finally {
    for (const { awf, store } of Object.values(runs)) {
      await awf.output(["cancel", REF]);
      await store.close();
    }
  }
  return rows;
}

/** @param {Run} run */
async function timeWake(run) {
  const elapsed = await time(async () => {
    await run.handle(() => run.awf.output(["emit", REF, "tick", "{}"]));
    await run.until(({ ending }) => ending);
  });
  await run.gone();
  return elapsed;
}

/** @param {Run} run */
async function timeReply(run) {
  await run.until(({ requests }) => requests.size > 0);
  const elapsed = await run.handle(() => run.awf.time(["reply", REF, "boss", "Yes."]));
  await sleep(30);
  return elapsed;
}

/**
 * @param {string} folder
 * @param {number} events
 */
async function agedRun(folder, events) {
  const awf = project(folder, { name: `after-${events}` });
  writeFileSync(join(awf.cwd, "aging.ts"), WORKFLOW);
  writeFileSync(join(awf.cwd, "awf.config.ts"), CONFIG);
  // It exits with the code of a parked run.
  await awf.output(["run", "aging.ts", "--id", "r1", "--json"]).catch((error) => {
    if (!error.message.includes('"parked"')) throw error;
  });
  const runRoot = join(awf.cwd, ".awf", "runs");
  const store = await openStore(runRoot);
  const record = new RunRecord(store, REF, Date.now);
  await record.catchUp();

  /** @param {(state: RunState) => unknown} isReached */
  async function until(isReached) {
    for (await record.catchUp(); !isReached(record.state); await record.catchUp()) {
      const { ending } = record.state;
      if (ending && (ending.outcome !== "parked" || ending.held))
        throw new Error(JSON.stringify(ending));
      await sleep(3);
    }
  }
  /**
   * Gives what `send` does, once the loop has handled all that it sent.
   * @template Result
   * @param {() => Promise<Result>} send
   */
  async function handle(send) {
    const result = await send();
    await until(({ mailbox, batch }) => mailbox.length === 0 && !batch);
    return result;
  }
  async function gone() {
    await until(({ ending }) => ending);
    while (isAlive(record.state.start?.process?.pid)) await sleep(3);
  }

  async function tick() {
    const { position } = record.state;
    await handle(() => awf.output(["emit", REF, "tick", "{}"]));
    await gone();
    return store.read(REF, position);
  }

  // 10,000 real wakes would take an hour, so all but four are copies.
  await tick();
  const [before, last] = [await tick(), await tick()];
  const entries = Array.from({ length: events - 4 }, (_, n) =>
    wakeAfter(before, last, n + 1),
  ).flat();
  const { position } = record.state;
  await store.append({
    position,
    entries,
    summary: summaryOf(entries.reduce(apply, record.state)),
  });
  await tick();
  return { awf, store, until, handle, gone };
}

/**
 * The entries of the `n`th wake after `last`. Each number that rose by one since `before` goes on rising.
 * @param {Entry[]} before
 * @param {Entry[]} last
 * @param {number} n
 */
function wakeAfter(before, last, n) {
  /** @type {(from: unknown, to: number) => number} */
  const next = (from, to) => (to - Number(from) === 1 ? to + n : to);
  /** @type {(from: unknown, to: unknown) => unknown} */
  const copy = (from, to) => {
    if (typeof to === "number") return next(from, to);
    if (typeof to === "string") {
      if (to === eventId) return newId;
      const numbers = from === to ? undefined : String(from).match(/\d+/g);
      return numbers
        ? to.replace(/\d+/g, (digits) => `${next(numbers.shift(), Number(digits))}`)
        : to;
    }
    if (Array.isArray(to)) return to.map((item, index) => copy(Object(from)[index], item));
    if (to === null || typeof to !== "object") return to;
    return Object.fromEntries(
      Object.entries(to).map(([key, item]) => [
        key,
        key === "process" ? item : copy(Object(from)[key], item),
      ]),
    );
  };
  const eventId = last.find((entry) => entry.type === "event")?.event.id;
  const newId = crypto.randomUUID();
  return /** @type {Entry[]} */ (copy(before, last));
}

/** @param {number | undefined} pid */
function isAlive(pid) {
  try {
    return pid !== undefined && process.kill(pid, 0);
  } catch {
    return false;
  }
}
