import { holdOf, wakeTimeOf } from "@awf/core/internal";
import { previewRewind, previewUpgrade, upgradeRun } from "@awf/engine/internal";
import { editProgram } from "./edits.ts";
import {
  checkHeld,
  checkHeldAfterUpgrade,
  checkOnlyGoesOn,
  checkUpgradeRefused,
  leftNoTrace,
} from "./hold-checks.ts";
import { FAILED } from "./interpreter.ts";
import { Machine, MINUTE } from "./machine.ts";
import { KEYS, print, TICKS } from "./program.ts";
import { reachOf } from "./reach.ts";
import { Referee } from "./referee.ts";
import { checkConfirmed, checkDryRun, checkListed, checkReach } from "./rewind-checks.ts";
import { Layout, parseSite } from "./sites.ts";

const MOST_MOVES = 600;

/** The operator, the scheduler and bad luck, taking one run to its end. */
export class Scenario {
  #random;
  #program;
  #mishaps;
  #mayEdit;
  #referee;
  #machine;
  #story = [];
  #reached = new Set();
  #sent = { go: 0, tick: 0 };
  /** Whether the run has had nothing but wakes. */
  #onlyWoken = true;
  /** The ids of the steps that the last upgrade said it would drop. */
  #dropped = [];
  /** Whether the record now has a turn under another's name, after which no check applies. */
  #metKnownLimit = false;

  constructor(random, program, { mishaps, tamper }) {
    this.#random = random;
    this.#program = program;
    this.#mishaps = mishaps;
    this.#mayEdit = random.chance(0.5);
    this.#referee = new Referee(program);
    this.#machine = new Machine(this.#referee, () => mishaps > 0 && random.chance(0.7), tamper);
  }

  async play() {
    const { faults, edits } = this.#referee;
    const { body, ...settings } = this.#program;
    this.#story.push(JSON.stringify(settings), print(body));
    try {
      let moves = 0;
      while (faults.length === 0 && (await this.#move()) !== "over")
        if (++moves > MOST_MOVES) faults.push("the run never ends");
    } catch (error) {
      faults.push(error.stack);
    }
    return {
      faults,
      ending: this.#state.ending,
      edited: edits.length > 0,
      reached: this.#reached,
      story: this.#story.join("\n"),
      entries: await this.#machine.store.read(this.#state.ref, 0),
    };
  }

  get #state() {
    return this.#machine.record.state;
  }

  #unlucky(odds) {
    return this.#mishaps > 0 && this.#random.chance(odds) && this.#mishaps-- > 0;
  }

  #report(faults) {
    this.#referee.faults.push(...faults);
  }

  #note(what, detail = "") {
    this.#reached.add(what);
    this.#story.push(`${what} ${detail}`);
  }

  async #move() {
    const { attempt, ending } = this.#state;
    if (this.#metKnownLimit) return "over";
    if (attempt === 0) return this.#attempt(undefined);
    if (holdOf(this.#state)) return this.#adopt();
    if (ending.outcome === "completed") return this.#afterCompletion(ending);
    if (ending.outcome === "failed" && !/^<n.*> (broke|got no answer)/.test(ending.reason))
      return this.#referee.faults.push(`the run failed: ${ending.reason}`);
    if (this.#unlucky(0.1)) return this.#reorder();
    if (this.#mayEdit && this.#unlucky(0.4)) return this.#edit();

    const wakes = ending.outcome === "parked" || wakeTimeOf(this.#state) !== undefined;
    if (!wakes || this.#unlucky(0.2)) return this.#ask(this.#anyRequest());
    if (ending.outcome === "parked" && this.#unlucky(0.1)) {
      this.#note("cancel while parked");
      return this.#machine.record.submit({ type: "cancel" });
    }
    return this.#wake();
  }

  #afterCompletion({ value }) {
    if (this.#program.events) return "over";
    if (this.#unlucky(0.5)) return this.#ask(this.#rewindRequest());
    const failed = JSON.stringify(value).includes(FAILED);
    return failed ? this.#ask({ how: "retry" }) : "over";
  }

  #anyRequest() {
    return this.#unlucky(0.5)
      ? this.#rewindRequest()
      : { how: this.#random.pick(["continue", "continue", "retry"]) };
  }

  #rewindRequest() {
    const { pick } = this.#random;
    const { names, stages: sites } = this.#referee.recorded;
    const stages = [...sites.keys()].map((site) => names.get(site));
    return pick([
      { how: "redo" },
      { how: "retry" },
      { how: "retry", items: [pick([...KEYS, "0"])] },
      ...stages.slice(0, 1).map(() => ({ how: "continue", fromStage: pick(stages) })),
    ]);
  }

  /** Gives the run what it waits for, until it is due, and wakes it. */
  async #wake() {
    const machine = this.#machine;
    for (let waits = 0; (wakeTimeOf(this.#state) ?? Infinity) > machine.clock.now(); waits++) {
      if (waits > 100) throw new Error(`the run is never due: ${this.#state.ending.reason}`);
      const time = wakeTimeOf(this.#state);
      const idle = time === undefined && this.#state.questions.size === 0;
      if (this.#program.events && (idle || this.#random.chance(0.2))) await this.#send();
      else await machine.wait(Math.min(7 * MINUTE, (time ?? Infinity) - machine.clock.now()));
    }
    return this.#attempt({ how: "wake", after: this.#state.attempt });
  }

  #send() {
    const name = this.#sent.tick < TICKS && this.#random.chance(0.5) ? "tick" : "go";
    const n = ++this.#sent[name];
    const event = { id: `${name}-${n}`, name, data: { n }, from: "test" };
    return this.#machine.record.submit({ type: "emit", event });
  }

  /** An attempt that the operator asks for, after a dry run of it. */
  async #ask(asked) {
    const referee = this.#referee;
    const machine = this.#machine;
    const dry = referee.watch();
    const preview = await machine
      .preview(this.#program, (run) => previewRewind(run, asked))
      .catch((error) => {
        if (!asked.items || !error.message.includes("has no item")) throw error;
      });
    this.#report(checkDryRun(dry));
    if (!preview) return;
    if (asked.how === "retry" && preview.items.length === 0) {
      const { outcome, value } = this.#state.ending;
      if (outcome !== "completed") return this.#ask({ how: "continue" });
      if (JSON.stringify(value).includes(FAILED))
        referee.faults.push("a retry finds no failed item");
      return;
    }

    for (const site of referee.broken.keys()) machine.mended.add(site);
    this.#onlyWoken = false;
    const failedItems = referee.itemsAroundFailures().flat();
    const changed = preview.changes.flatMap(({ steps }) => steps.map(({ id }) => id));
    const later = changed.length > 0 ? { ...asked, changed } : asked;
    const { watched, undisturbed } = await this.#attempt(later);
    const whole = undisturbed && !preview.partial;
    this.#report(checkListed(watched, preview.steps, whole, this.#dropped));
    if (asked.how === "retry")
      this.#report(
        checkConfirmed(watched, preview.toConfirm, new Layout(this.#program), failedItems),
      );
  }

  async #attempt(later) {
    const random = this.#random;
    const referee = this.#referee;
    const mishap = this.#unlucky(0.4)
      ? random.pick([
          { killAt: random.between(1, 12), downtime: random.pick([0, 20]) * MINUTE },
          { killAt: random.between(1, 60), downtime: 0 },
          { cancelAfter: random.pick([0, 1, 2, 6]) * MINUTE },
        ])
      : undefined;
    const reach = this.#reachOf(later ?? { how: "wake" });
    const watched = referee.watch();
    const isUpgrading = this.#state.upgradingAfter !== undefined;
    const { killed } = await this.#machine.attempt(this.#program, later, mishap);

    const { attempt, ending } = this.#state;
    const how = later?.fromStage ? "from-stage" : (later?.how ?? "start");
    const held = holdOf(this.#state);
    const detail = JSON.stringify({ ...later, ...mishap, did: watched.worked });
    this.#note(how, `#${attempt} ${detail}`);
    this.#note(held ? "held" : (ending?.outcome ?? "unborn"), held?.why ?? ending?.reason);
    this.#report(checkReach(watched, reach));
    if (ending?.reason?.trim() === "waiting for")
      this.#report(["the run parked to wait for nothing"]);
    if (!held && !mishap) this.#report(watched.guessed);
    // An upgrade runs the steps that it adds before it can meet a throw behind them.
    const metLate = isUpgrading && held?.why.startsWith("The code threw");
    if (held && !killed && !metLate) this.#report(checkHeld(watched, referee.edits, held.why));
    if (this.#onlyWoken && referee.edits.length < 2)
      this.#report(checkOnlyGoesOn(watched, new Layout(this.#program), referee.edits[0]));
    return { watched, undisturbed: !mishap };
  }

  #reachOf(asked) {
    const { edits, recorded, items } = this.#referee;
    const completed = this.#state.ending?.outcome === "completed";
    const layout = new Layout(this.#program);
    const failed = this.#referee.itemsAroundFailures().flatMap((around) => around.slice(-1));
    const dropped = this.#dropped;
    return reachOf(asked, { layout, edits, recorded, items, failed, completed, dropped });
  }

  /** The order of a keyed list is no edit, so the referee is not told. */
  #reorder() {
    this.#program = { ...this.#program, reversed: !this.#program.reversed };
    this.#note("reorder");
  }

  async #edit() {
    const referee = this.#referee;
    const { program, edit } = editProgram(this.#random, this.#program) ?? {};
    if (!edit) return;
    this.#program = program;
    const sites = [...referee.recorded.results.keys()];
    referee.edits.push({ ...edit, outdates: sites.filter((at) => parseSite(at).id === edit.id) });
    this.#note(edit.how, `${edit.id}\n${print(program.body)}`);
    if (this.#state.ending.outcome !== "parked" || this.#random.chance(0.25)) return this.#adopt();

    const { watched } = await this.#wake();
    const canPutBack = holdOf(this.#state) && leftNoTrace(watched);
    if (!canPutBack || this.#random.chance(0.3)) return;
    this.#note("put back");
    this.#program = referee.edits.pop().original;
    // With no other edit left, the referee takes a hold for a fault.
    await this.#wake();
  }

  /** Takes the run on under changed code: by an upgrade, or else by `--continue`. */
  async #adopt() {
    const referee = this.#referee;
    const machine = this.#machine;
    if (this.#random.chance(0.4)) return this.#ask({ how: "continue" });
    const dry = referee.watch();
    const preview = await machine.preview(this.#program, previewUpgrade).catch((error) => {
      if (error.code !== "changed") throw error;
      this.#note("upgrade refused", error.message);
      this.#report(checkUpgradeRefused(referee.edits, error.message));
    });
    this.#report(checkDryRun(dry));
    if (!preview) return this.#ask({ how: "continue" });

    this.#onlyWoken = false;
    this.#dropped = preview.dropped.map(({ id }) => id);
    const reach = this.#reachOf({ how: "upgrade" });
    const watched = referee.watch();
    await machine.preview(this.#program, upgradeRun);
    this.#note("upgrade");
    this.#report(checkReach(watched, reach));
    // Where there are added steps to run, the attempt that runs them does the dropping.
    const deferred = watched.entries.some(({ pending }) => pending);
    this.#report(checkListed(watched, preview.dropped, !deferred));
    this.#metKnownLimit = referee.isTurnAddedBeforeLast(preview, new Layout(this.#program));
    if (this.#metKnownLimit) return this.#note("known limit");
    if (this.#state.ending.outcome !== "parked") return;
    const { watched: woken, undisturbed } = await this.#wake();
    const isOver = undisturbed && woken.entries.some(({ type }) => type === "upgraded");
    this.#report(checkListed(woken, preview.dropped, deferred && isOver));
    const held = holdOf(this.#state);
    if (held && undisturbed) this.#report(checkHeldAfterUpgrade(referee.edits, held.why));
  }
}
