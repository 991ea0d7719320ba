import { RunRecord } from "@awf/core";
import { startAttempt } from "@awf/engine";
import { drive } from "../../drive.ts";
import { answer, noAnswer } from "../../index.ts";
import { killable } from "../../killable.ts";
import { MemoryStore } from "../../memory-store.ts";
import { previewer } from "../../preview.ts";
import { RealWork } from "../../real-work.ts";
import { AgentScripts } from "../../scripts/agent-scripts.ts";
import { knownRuntimes } from "../../scripts/known-runtimes.ts";
import { RunningScripts } from "../../scripts/running-scripts.ts";
import { ScriptedHost } from "../../scripts/scripted-host.ts";
import { VirtualClock } from "../../virtual-clock.ts";
import { workflowOf } from "./interpreter.ts";
import { Layout, siteIn } from "./sites.ts";

export const MINUTE = 60_000;
const REF = "generated/test";

/** Runs one generated run's attempts, and plays its steps, its agents and the person it asks. */
export class Machine {
  clock = new VirtualClock(0);
  store = new MemoryStore();
  record = new RunRecord(this.store, REF, () => this.clock.now());
  /** The sites of the flaky work that no longer fails. */
  mended = new Set();
  #referee;
  #breaks;
  #tamper;

  /** `breaks(site)` says whether flaky work fails there. `tamper` changes an entry on its way to an attempt. */
  constructor(referee, breaks, tamper = (entry) => entry) {
    this.#referee = referee;
    this.#breaks = breaks;
    this.#tamper = tamper;
    const append = this.store.append.bind(this.store);
    this.store.append = async (change) => {
      const result = await append(change);
      for (const entry of result.kind === "appended" ? change.entries : []) {
        referee.stored(entry);
        if (entry.asks) this.clock.at(entry.at + 7 * MINUTE, () => void this.#reply(entry));
      }
      return result;
    };
  }

  /** Resolves once the attempt has ended, or was killed at its `killAt`th point and found dead. */
  async attempt(program, later, { killAt, cancelAfter, downtime } = {}) {
    const { clock, record } = this;
    const agents = {
      "*": answer(async ({ prompt }) => ((await world.work(prompt)) ? prompt : noAnswer.blocked())),
    };
    const host = new ScriptedHost({
      agentScripts: new AgentScripts({ agents }, "test"),
      runtimes: knownRuntimes(undefined),
      running: new RunningScripts(),
      clock,
      onFault: ({ message }) => this.#referee.faults.push(message),
    });
    let points = 0;
    const store = {
      id: this.store.id,
      append: (change) => this.store.append(change),
      watch: (changed) => this.store.watch(changed),
      read: async (ref, after) => (await this.store.read(ref, after)).map(this.#tamper),
    };
    const { died, ...process } = killable(
      { store, clock, host },
      () => ++points === killAt,
      downtime,
    );
    const world = this.#world(program, process.clock, () => points !== killAt);

    let stopCancel = () => undefined;
    const live = async () => {
      const attempt = await startAttempt({ ...this.#options(program, world), ...process, later });
      if (cancelAfter !== undefined)
        stopCancel = process.clock.at(clock.now() + cancelAfter, () => attempt.cancel("cancelled"));
      return attempt.ended;
    };
    await this.until(Promise.race([live(), died]));
    stopCancel();
    await record.catchUp();
    if (!record.state.ending && record.state.attempt > 0)
      await record.submit({ type: "mark-interrupted", of: record.state.attempt });
    return { killed: points === killAt };
  }

  /** Calls one of the engine's previews, or `upgradeRun`. */
  async preview(program, call) {
    const { store, clock } = this;
    const options = this.#options(program, {
      ...this.#world(program, clock, () => true),
      // A preview makes up the results of added steps, and what it reaches leaves no record.
      handed: (_own, value) => value,
      lists: () => undefined,
    });
    const result = await previewer({ ...options, store, clock }, new RealWork(), true)(call);
    await this.record.catchUp();
    return result;
  }

  /** Lets virtual time pass until `promise` has settled. */
  async until(promise) {
    await drive({
      clock: this.clock,
      realWork: new RealWork(),
      ended: promise.catch(() => undefined),
      inCode: () => false,
      progress: () => 0,
      onStuck: (how) => Promise.reject(new Error(`the attempt is stuck in a ${how}`)),
    });
    return promise;
  }

  async wait(ms) {
    await this.until(new Promise((resolve) => this.clock.at(this.clock.now() + ms, resolve)));
    await this.record.catchUp();
  }

  #options(program, world) {
    const launch = { file: "", cwd: "/", args: {}, park: program.park };
    return { workflow: workflowOf(program, world), id: "test", launch };
  }

  #world(program, clock, isAlive) {
    const referee = this.#referee;
    const layout = new Layout(program);
    return {
      lists: (item) => referee.items.add(item),
      handed(own, value) {
        referee.handed(own, value, layout);
        return value;
      },
      /** Says whether the work went well. */
      work: async (text) => {
        // A killed process would not have got this far.
        if (!isAlive()) return new Promise(() => {});
        const site = siteIn(text);
        const { minutes, flaky } = layout.node(site);
        referee.works(site);
        if (minutes) await new Promise((done) => clock.at(clock.now() + minutes * MINUTE, done));
        if (!flaky || this.mended.has(site) || !this.#breaks(site)) return true;
        referee.broken.set(site, layout.itemsAround(site));
        return false;
      },
    };
  }

  #reply({ id, from, text }) {
    const holder = { as: "boss", via: "test" };
    return this.record.submit({ type: "holder-reply", agent: from, to: id, text, ...holder });
  }
}
