import { splitQualified } from "@awf/core/internal";
import { defineWorkflow } from "@awf/workflow";
import { answer, noAnswer } from "../index.ts";
import { killable } from "../killable.ts";
import { MemoryStore } from "../memory-store.ts";
import { runOn } from "../rig.ts";
import { VirtualClock } from "../virtual-clock.ts";
import { randomFrom } from "./random.ts";
import { witness } from "./witness.ts";

const MINUTE = 60_000;

/** Runs the random conversation that `seed` names, and returns what was seen of it from outside. */
export async function converse(seed, tamper) {
  const random = randomFrom(seed);
  const plan = planOf(random);
  const clock = new VirtualClock(0);
  const seen = { acknowledged: [], turns: [], faults: [] };
  const pause = () =>
    random.chance(0.4) &&
    new Promise((wake) => clock.at(clock.now() + random.between(0, 4) * MINUTE, wake));

  let crashes = random.pick([0, 0, 1, 3]);
  const intercept = (process) => {
    const host = { ...witness(process.host, seen, tamper), maxAgents: random.pick([1, 2, 8]) };
    if (crashes === 0) return { ...process, host };
    const dies = () => random.chance(0.02) && crashes-- > 0;
    return killable({ ...process, host }, dies, random.pick([0, 0, 2, 90]) * MINUTE);
  };
  const rig = { cwd: "/", store: new MemoryStore(), clock, purelyVirtual: true, intercept };
  const options = { ...scriptsOf(plan, random, seen, pause), park: random.chance(0.5) };
  const workflow = workflowOf(plan, pause);
  const { entries, ending } = await runOn(
    rig,
    seed % 4 === 3 ? asChild(workflow) : workflow,
    options,
  );
  return { ...seen, entries, ending };
}

function planOf(random) {
  const agents = random.times(2, 8, (n) => `a${n}`);
  const participants = random.times(0, 2, (n) => `p${n}`);
  const route = () => ({
    ends: [random.pick(agents), random.pick([...agents, ...participants])],
    both: random.chance(0.7),
    maxMessages: random.pick([2, 3, 6, 12]),
    timeout: random.pick([false, false, "3m", "1h"]),
  });
  const phases = random.times(1, 3, () => ({
    stage: random.chance(0.6),
    timeout: random.pick([false, false, false, "10m"]),
    routes: random.times(2, 8, route),
    tasks: random.times(1, 4, () => ({
      key: random.pick(agents),
      timeout: random.pick([false, "5m"]),
    })),
    rest: random.pick([false, false, "2m", "1d"]),
    ends: random.chance(0.3) ? [random.pick([...agents, ...participants])] : [],
  }));
  // One agent with several people to ask, or a park would seldom find two questions open.
  const [{ routes: firstRoutes, tasks }] = phases;
  if (random.chance(0.3))
    firstRoutes.push(...participants.map((key) => ({ ...route(), ends: [tasks[0].key, key] })));
  const routes = phases.flatMap((phase) => phase.routes);
  const peersOf = (key) =>
    routes
      .filter(({ ends }) => ends.includes(splitQualified(key).name))
      .flatMap(({ ends }) => ends.filter((end) => end !== splitQualified(key).name));
  return { agents, participants, phases, peersOf };
}

function workflowOf({ agents, participants, phases }, pause) {
  const expected = (error) => {
    if (error.code !== "misuse" && error.code !== "timed-out") throw error;
  };
  return defineWorkflow({
    meta: { name: "conversation" },
    async run(wf) {
      const members = {};
      for (const key of agents) members[key] = await wf.agents.open({ key, runtime: "codex" });
      for (const key of participants) members[key] = await wf.participants.connect({ key });

      const play = async ({ routes, tasks, ends, rest }) => {
        for (const { ends: keys, both, ...terms } of routes) {
          const [from, to] = keys.map((key) => members[key]);
          const shape = both ? { between: [from, to] } : { from, to };
          await wf.messages.allow({ ...shape, ...terms, purpose: "Talk." }).catch(expected);
        }
        await wf.parallel([...tasks, ...ends], async (item) => {
          await pause();
          if (typeof item === "string") await (members[item].close ?? members[item].release)();
          else {
            const { key, timeout } = item;
            await members[key]
              .run({ prompt: "Work.", timeout, label: timeout || undefined })
              .catch(expected);
          }
        });
        if (rest) await wf.sleep("rest", rest);
      };
      for (const [n, phase] of phases.entries()) {
        if (!phase.stage) await play(phase);
        else await wf.stage(`s${n}`, { timeout: phase.timeout }, () => play(phase)).catch(expected);
      }
    },
  });
}

function asChild(workflow) {
  return defineWorkflow({ meta: workflow.meta, run: (wf) => wf.call(workflow) });
}

function scriptsOf({ participants, peersOf }, random, seen, pause) {
  let count = 0;
  const say = (send) => send(`m${++count}`);
  const hold = async (send) => {
    const text = `m${++count}`;
    if ((await send(text)).kind !== "refused") seen.acknowledged.push(text);
  };
  const turnsOf = (agent) => seen.turns.filter(({ id }) => id.startsWith(`${agent}:`)).length;
  const askAround = (turn) => {
    const peers = [...new Set(peersOf(turn.agent))].filter(() => random.chance(0.8));
    const asked = peers.map((peer) => turn.send(peer, `m${++count}`, { awaitReply: true }));
    return asked.length > 0 && random.chance(0.3) ? Promise.race(asked) : Promise.all(asked);
  };
  const chatter = async (turn) => {
    if (random.chance(0.3)) await askAround(turn);
    for (let left = random.between(0, 3); left > 0; left--) {
      const [before, begun] = [turn.messages.length, turnsOf(turn.agent)];
      await pause();
      if (turn.messages.length > before && turnsOf(turn.agent) === begun)
        seen.faults.push(`${turn.agent} got a message in mid-turn`);
      const peer = random.pick(peersOf(turn.agent)) ?? "nobody";
      const awaitReply = random.chance(0.6);
      const timeout = awaitReply && random.chance(0.2) ? "2m" : undefined;
      if (random.chance(0.15)) void turn.send(peer, `m${++count}`, { awaitReply });
      else await say((text) => turn.send(peer, text, { awaitReply, timeout }));
    }
  };
  const mishap = (mayHang) =>
    random.chance(0.15) &&
    random.pick([
      noAnswer.silent(),
      noAnswer.failed({ retryable: random.chance(0.5) }),
      noAnswer.blocked(),
      mayHang && noAnswer.hang(),
    ]);

  const task = answer(async (turn) => {
    await chatter(turn);
    await pause();
    return mishap(turn.label !== undefined) || "done";
  });
  const message = async ({ asks, reply }, turn) => {
    if (random.chance(0.5)) await chatter(turn);
    await pause();
    if (asks && random.chance(0.75))
      await say((text) => reply(text, { awaitReply: random.chance(0.2) }));
    return mishap(turn.cause !== undefined);
  };
  const holder = async (event) => {
    const after = `${random.pick([0, 1, 3, 600])}m`;
    if (event.kind === "route" && random.chance(0.4))
      await hold((text) => event.send(text, { after }));
    if (event.asks) await hold((text) => event.reply(text, { after }));
  };
  return {
    agents: { "*": task },
    messages: { "*": message },
    participants: Object.fromEntries(participants.map((key) => [key, holder])),
  };
}
