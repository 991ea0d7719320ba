import { defineWorkflow, z } from "@awf/workflow";
import { answer } from "../../index.ts";
import { killable } from "../../killable.ts";
import { MemoryStore } from "../../memory-store.ts";
import { runOn } from "../../rig.ts";
import { VirtualClock } from "../../virtual-clock.ts";
import { witness } from "../witness.ts";

export const MINUTE = 60_000;
export const GUESS = "guess";
/** What a ticket may do that no rewind undoes. A child has no events, so it does only the first five. */
export const LASTING = ["step", "exec", "land", "post", "emit", "state", "event"];
/** The answer comes while the engine records that the delay has passed. */
export const RACES = ["just before", "just after"];

const other = defineWorkflow({
  meta: { name: "other" },
  events: { work: z.string() },
  run: () => undefined,
});

/**
 * Plays a plan of tickets. A ticket's `work` is its key and each answer or guess so far, such as
 * `t0 x=guess y=no`. It is in every question, prompt and effect, so each of them shows what it rests on.
 *
 * A ticket's acts are `ask x y` (one turn, with those questions), `review`, `undoable`, or lasting.
 * `decide(question)` gives the lead's `{ text, after }`, and `dies(point)` kills the attempt. `after` is
 * a duration, or one of `RACES`.
 */
export async function playNight(plan, { decide, dies, downtime }) {
  const [store, clock] = [new MemoryStore(), new VirtualClock(0)];
  const seen = { acknowledged: [], turns: [], faults: [], deeds: [] };
  const did = (what, work) =>
    void store.read("night/test", 0).then(({ length }) => seen.deeds.push({ what, work, length }));
  const pause = (minutes) => new Promise((wake) => clock.at(clock.now() + minutes * MINUTE, wake));
  const minutesOf = ({ agent }) => plan.tickets.find(({ key }) => agent.includes(key)).minutes;

  const dev = answer(async (turn) => {
    let [work, topics] = turn.prompt.split("\n").at(-1).split(": ask ");
    for (const topic of topics.split(" ")) {
      const sent = await turn.send("lead", `${work} ${topic}`, { awaitReply: true, assume: GUESS });
      // The script of a turn that was cut short runs on, and is refused.
      if (sent.kind === "refused") return sent.message;
      work += ` ${topic}=${sent.kind === "replied" ? sent.text : GUESS}`;
      await pause(minutesOf(turn));
    }
    return work;
  });
  const reviewer = answer((turn) =>
    pause(minutesOf(turn)).then(() => turn.prompt.split("\n").at(-1)),
  );
  const racing = new Map();
  const lead = (question) => {
    const { text, after } = question.asks ? decide(question.text) : {};
    const send = (delay) =>
      text === GUESS ? question.confirm(delay) : question.reply(text, delay);
    if (text && RACES.includes(after)) racing.set(`${after} ${question.id}`, send);
    else if (text) return send({ after });
  };
  const raced = {
    id: store.id,
    watch: (changed) => store.watch(changed),
    read: (ref, after) => store.read(ref, after),
    async append(change) {
      const assumed = change.entries.find(({ type }) => type === "assumed");
      if (assumed) await racing.get(`just before ${assumed.id}`)?.();
      const result = await store.append(change);
      if (assumed && result.kind === "appended") await racing.get(`just after ${assumed.id}`)?.();
      return result;
    },
  };

  const intercept = (process) =>
    killable({ ...process, store: raced, host: witness(process.host, seen) }, dies, downtime);
  const rig = { cwd: "/", store, clock, purelyVirtual: true, intercept, checkOut: async () => [] };
  const { entries, ending, emits } = await runOn(rig, workflowOf(plan, did), {
    park: plan.park,
    agents: { "*.dev": dev, "*.reviewer": reviewer },
    participants: { lead },
    events: plan.tickets
      .filter(({ acts }) => acts.includes("event"))
      .map(({ key }) => ({ name: key, data: "Go.", after: "20m" })),
    exec: { "*": ({ command }) => did("exec", command[1]) ?? {} },
    land: { "*": ({ message }) => did("land", message) ?? { landed: true } },
  });
  return { ...seen, plan, entries, ending, emits };
}

function workflowOf({ shape, tickets, concurrency, delay, timeout }, did) {
  async function doTicket(wf, { key, acts, throws }, states) {
    const tree = await wf.worktree(key);
    const open = (role) =>
      wf.agents.open({ key: `${key}.${role}`, runtime: "codex", cwd: tree.cwd });
    const [dev, reviewer] = [await open("dev"), await open("reviewer")];
    const lead = await wf.participants.connect({ key: "lead" });
    const assume = delay === 0 || { after: `${delay}m` };
    await wf.messages.allow({ from: dev, to: lead, purpose: "Scope.", assume, timeout });

    let work = key;
    const moves = {
      review: (n) => reviewer.run({ prompt: `${work}: review ${n}` }),
      undoable: () => wf.step("format", { undoable: true }, () => work),
      step: () => wf.step("push", () => did("step", work)),
      exec: () => wf.exec(["deploy", work]),
      land: () => wf.land(tree, { onto: "night", message: work }),
      post: () => lead.post(work),
      emit: () => wf.emit(other, "one", "work", work),
      state: () => states[key].set(work),
      event: () => wf.race("go", { go: wf.signal(key) }).then(() => did("event", work)),
    };
    for (const [n, act] of acts.entries()) {
      if (moves[act]) await moves[act](n);
      else work = (await dev.run({ prompt: `${work}: ${act}` })).outcome.value;
      for (const [owner, state] of Object.entries(states))
        if (owner !== key && shape !== "run" && state.get()) did("read", state.get());
    }
    if (throws) throw new Error(work);
    return work;
  }

  return defineWorkflow({
    meta: { name: "night" },
    // A workflow with events parks whenever it can.
    events: tickets.some(({ acts }) => acts.includes("event"))
      ? Object.fromEntries(tickets.map(({ key }) => [key, z.string()]))
      : undefined,
    async run(wf) {
      const stateful = tickets.filter(({ acts }) => acts.includes("state"));
      const states = Object.fromEntries(stateful.map(({ key }) => [key, wf.state(key, "")]));
      const left = (work) => did("value", work) ?? work;
      const receive = (branch) => branch.catch(({ message }) => message).then(left);
      const direct = (ticket) => doTicket(wf, ticket, states);
      const inStage = (ticket) =>
        receive(wf.stage(ticket.key, { result: z.string() }, () => direct(ticket)));
      const inChild = (ticket) => {
        const run = (child) => doTicket(child, ticket, {});
        const child = defineWorkflow({ meta: { name: "ticket" }, run });
        return receive(wf.call(child, {}, { key: ticket.key }));
      };
      const inTurn = async (each) => {
        const values = [];
        for (const ticket of tickets) values.push(await each(ticket));
        return values;
      };
      const together = (each) => wf.parallel(tickets, each, { concurrency, settle: true });
      const settled = (results) => results.map((it) => left(it.ok ? it.value : it.error.message));
      return {
        run: () => inTurn((ticket) => direct(ticket).catch(({ message }) => message)),
        stages: () => inTurn(inStage),
        children: () => Promise.all(tickets.map(inChild)),
        items: () => together(direct).then(settled),
        "children in items": () => together(inChild).then(settled),
      }[shape]();
    },
  });
}
