import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

const AGENTS = ["a", "b"];
/** Within a route's 40 messages. */
const MOST_TICKETS = 12;
const STALL_MS = 90_000;

/**
 * One run, killed again and again while other processes reply and emit, until `enough` holds.
 * It then ends, and is checked against all that those processes were told.
 */
export async function trial(bench, { id, random, tally, enough }) {
  const { store, awf } = bench;
  const ref = `soak/${id}`;
  const start = ["run", "flow.mjs", "--id", id];
  const summary = async () => (await store.runs({ id }))[0];
  let sending = 0;
  let over = false;

  async function until(what, condition) {
    for (const end = Date.now() + STALL_MS; !over; await sleep(4)) {
      const found = await condition();
      if (found) return found;
      assert(Date.now() < end, `${ref} stalled, waiting for ${what}`);
    }
    throw new Error(`${ref} was given up`);
  }

  /** Some senders are killed too. Whoever hears nothing sends again, and may hear `repeat`. */
  async function send(words, dice, repeat) {
    sending++;
    let told = await awf(words, dice(4) === 0 ? 50 + dice(500) : undefined);
    const killed = told === undefined;
    if (killed) {
      tally.sendersKilled++;
      told = await awf(words);
    }
    sending--;
    const refusal = told.code ?? (told.outcome === "accepted" ? undefined : told.outcome);
    const heard = refusal === undefined ? told.v === 1 : killed && repeat.includes(refusal);
    assert(heard, `awf ${words.join(" ")}: ${JSON.stringify(told)}`);
    tally[words[0] === "emit" ? "events" : "replies"]++;
  }

  async function holder(agent, dice) {
    const emit = (ticket) => {
      const words = ["emit", id, agent, JSON.stringify({ ticket })];
      const repeat = ticket === null ? ["duplicate", "refused"] : ["duplicate"];
      return send([...words, "--event-id", ticket ?? `${agent}-end`], dice, repeat);
    };
    const answers = new Map();
    await until("its start", summary);
    await emit(`${agent}1`);
    for (let n = 1, last = false; !last; n++) {
      const ticket = `${agent}${n}`;
      const { entry } = await until(`the question about ${ticket}`, async () =>
        (await store.openQuestions({ ref })).find(({ entry }) => entry.text === ticket),
      );
      answers.set(ticket, `answer-${ticket}-${dice(1e6)}`);
      last = n === MOST_TICKETS || enough();
      await send(["reply", id, agent, "--to", entry.id, answers.get(ticket)], dice, ["expired"]);
      await emit(last ? null : `${agent}${n + 1}`);
    }
    return answers;
  }

  /** Counts entries, not milliseconds, so that a slow machine is killed in as many places. */
  async function killer(dice) {
    let attempt = 0;
    let going = awf(start);
    for (;;) {
      const run = await until("an attempt", async () => {
        const run = await summary();
        if (run?.status === "running") return run.attempt > attempt && run;
        if (run && !["parked", "interrupted"].includes(run.status)) return run;
        // A timer, or the wake that a killed sender did not get to.
        if (run?.wakeAt <= Date.now() && sending === 0) await awf(["tick"]);
        else if (run?.givenUp) await Promise.race([awf([...start, "--continue"]), moved(run)]);
      });
      if (run.status !== "running") return going;
      attempt = run.attempt;
      if (enough()) continue;

      const at = (await store.head()) + dice(7);
      const same = async () => {
        const now = await summary();
        return now.attempt === attempt && now.status === "running";
      };
      await until("an entry", async () => (await store.head()) >= at || !(await same()));
      await sleep(dice(3) === 0 ? dice(200) : 0);
      if (!(await same()) || !bench.kill(run.process.pid)) continue;
      tally.kills++;
      await until("its death", () => !bench.processes(["-p", String(run.process.pid)]).size);
      going = awf(dice(4) === 0 ? ["tick"] : [...start, "--continue"]);
    }
  }

  const moved = ({ attempt }) =>
    until("--continue", async () => (await summary()).attempt > attempt);

  try {
    const [, ...answers] = await Promise.all([
      killer(random()),
      ...AGENTS.map((agent) => holder(agent, random())),
    ]);
    const entries = await store.read(ref, 0);
    check(entries, answers);
    tally.recoveries += entries.filter(({ kind }) => kind === "recovery").length;
  } finally {
    over = true;
  }
}

function check(entries, answers) {
  const all = (type) => entries.filter((entry) => entry.type === type);
  const tickets = answers.flatMap((byTicket) => [...byTicket.keys()]).sort();
  const onceEach = (what, found) => assert.deepEqual(found.sort(), tickets, `${what}: ${found}`);

  assert.deepEqual(all("attempt-ended").at(-1).ending, {
    outcome: "completed",
    value: answers.map((byTicket) => [...byTicket.values()]),
  });
  onceEach(
    "events",
    all("event").flatMap(({ event }) => event.data.ticket ?? []),
  );
  onceEach(
    "tasks",
    all("operation-started").map(({ task }) => task?.prompt.match(/(\w+)\.$/)[1]),
  );
  onceEach(
    "questions",
    all("message").flatMap(({ asks, text }) => (asks ? text : [])),
  );
  onceEach(
    "posts",
    all("post").map(({ text }) => text),
  );
  assert.deepEqual([...all("question-expired"), ...all("undelivered")], []);

  for (const agent of AGENTS) {
    const own = entries.filter((entry) => entry.agent === agent);
    const story = own.map(({ type }) => type).join(" ");
    assert.doesNotMatch(story, /result-accepted (?:(?!operation-ended)\S+ )*turn-started/);
    const heard = own.slice(own.findIndex(({ type }) => type === "result-accepted"));
    assert(new Set(heard.flatMap(({ session }) => session?.id ?? [])).size <= 1, "two sessions");
  }
}
