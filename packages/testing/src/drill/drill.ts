import { isAwfError, messageOf } from "@awf/core";
import { holdOf } from "@awf/core/internal";
import { checkWorkflow } from "@awf/engine/internal";
import { describeEnd, differenceFrom, endOf, holdIn } from "./differences.ts";
import { drillFolder } from "./drill-folder.ts";
import type { DrillOptions } from "./drill-options.ts";
import { endlessWaitsIn, failureOf, faultOf, gapIn, limitNote, unansweredNote } from "./explain.ts";
import { Findings, type Found } from "./findings.ts";
import { NotCovered } from "./guarded-workspace.ts";
import { type Disturbance, type DrillSource, Pass, type PassSetup } from "./pass.ts";
import type { DrillReport } from "./report.ts";
import { type Drift, NO_DRIFT, withGlobalsReplaced } from "./simulated-globals.ts";

/** How far `Date` moves between attempts. This changes every field, from year to millisecond. */
const LONG_AFTER_MS = ((400 * 24 + 1) * 3600 + 61) * 1000 + 1;
/** A move of `Date` that is too small to change which of two timers fires first. */
const SOON_AFTER_MS = 1001;
const RANDOM = ["opposite", "low", "high"] as const;
/** An endless run only repeats itself, and each round makes every pass longer. */
const TIMERS_IF_ENDLESS = 8;
const FIRST = "the first pass";

export async function drill(
  source: DrillSource,
  options: DrillOptions<unknown>,
): Promise<DrillReport> {
  checkWorkflow(source.workflow);
  const folder = drillFolder(options);
  try {
    const setup = { ...source, options, folder, start: Date.now() };
    return await withGlobalsReplaced(async () => {
      const first = await new Pass(setup, {}, NO_DRIFT).play();
      // Bad args are the caller's mistake, and say nothing of the workflow.
      if (isAwfError(first.fault, "usage") || (first.fault && first.record.entries.length === 0))
        throw first.fault;
      const problem = problemWith(first);
      if (problem) return incomplete(problem);
      const { maxTimers = first.ranOutOfTimers ? TIMERS_IF_ENDLESS : undefined } = options;
      const later = { ...setup, options: { ...options, maxTimers } };
      return new Sweep(later, first, await new Pass(later, {}, NO_DRIFT, first).play()).run();
    });
  } finally {
    folder.remove();
  }
}

function problemWith(first: Pass): Found | undefined {
  const { fault } = first;
  // A script's own error is the `cause` of the rig's error. An endless loop or a stall has no
  // cause.
  if (fault instanceof NotCovered || (fault instanceof Error && fault.cause)) return gapIn(first);
  if (fault) return failureOf(first, `did not end. ${messageOf(fault)}`);
  const end = endOf(first);
  if (end?.outcome === "failed" || end?.outcome === "timed-out")
    return failureOf(first, `ended as ${describeEnd(end)}`);
  const held = holdOf(first);
  if (held) return failureOf(first, `is held: ${held.why}`);
  const leftOver = first.scripts.leftOver();
  if (leftOver.length === 0) return undefined;
  return failureOf(first, ["did not use up its scripts.", ...leftOver].join("\n"));
}

function incomplete(problem: Found): DrillReport {
  const faults = new Findings();
  faults.add(problem, FIRST);
  const passes = { crash: 0, park: 0, limit: 0, unanswered: 0 };
  return { outcome: "incomplete", faults: faults.list, notes: [], firstPass: "failed", passes };
}

/** The passes that follow the first. */
class Sweep {
  readonly #setup: PassSetup;
  readonly #first: Pass;
  /**
   * A repeat of the first pass that reuses its values, as later passes do. They are compared with
   * this.
   */
  readonly #base: Pass;
  /** The calls that had the same text in the first pass and in its repeat. */
  readonly #stable: Set<string>;
  readonly #faults = new Findings();
  readonly #notes = new Findings();
  readonly #passes = { crash: 0, park: 0, limit: 0, unanswered: 0 };

  constructor(setup: PassSetup, first: Pass, base: Pass) {
    this.#setup = setup;
    this.#first = first;
    this.#base = base;
    const texts = new Map(first.log.calls.map(({ id, fingerprint }) => [id, fingerprint]));
    const same = base.log.calls.filter(({ id, fingerprint }) => texts.get(id) === fingerprint);
    this.#stable = new Set(same.map(({ id }) => id));
  }

  async run(): Promise<DrillReport> {
    const [first, base] = [this.#first, this.#base];
    const end = endOf(first);
    if (!end) for (const note of endlessWaitsIn(first)) this.#notes.add(note, FIRST);

    // Crashes go first, since the earliest one that matters follows the step that is to blame.
    for (const [index, entries] of base.crashPoints.entries())
      await this.#play("crash", { crash: index + 1 }, `a crash after entry ${entries}`);
    for (let park = 1; park <= base.waits; park++)
      await this.#play("park", { park }, `a park at wait ${park}`);
    if (base.waits > 1) await this.#play("park", { park: "always" }, "a park at every wait");
    for (let limit = 1; limit <= base.turns; limit++) await this.#limit(limit);
    for (const [index, name] of [...base.scripts.answers].entries())
      await this.#leaveUnanswered(name, `no answer to question ${index + 1}`);

    const again = "a second pass, with nothing going wrong";
    const difference = differenceFrom(first, base, () => false);
    if (difference) this.#faults.add(faultOf(difference, base, []), again);
    else if (base.fault) return incomplete(gapIn(base));

    const faults = this.#faults.list;
    return {
      outcome: faults.length > 0 ? "faults" : "passed",
      faults,
      notes: this.#notes.list,
      firstPass:
        end?.outcome === "completed" || end?.outcome === "stopped" ? end.outcome : "waiting",
      passes: this.#passes,
    };
  }

  async #limit(limit: number): Promise<void> {
    const name = `a usage limit at turn ${limit}`;
    const pass = await this.#play("limit", { limit, park: "always" }, name);
    const end = pass && endOf(pass);
    if (
      pass &&
      end &&
      end.outcome !== "completed" &&
      describeEnd(end) !== describeEnd(endOf(this.#base))
    )
      this.#notes.add(limitNote(pass), name);
  }

  async #leaveUnanswered(unanswered: string, name: string): Promise<void> {
    const pass = await this.#play("unanswered", { unanswered, park: "always" }, name);
    if (!pass) return;
    const end = endOf(pass);
    if (!end) for (const note of endlessWaitsIn(pass)) this.#notes.add(note, name);
    else if (end.outcome === "failed") this.#notes.add(unansweredNote(pass), name);
  }

  /** Gives the pass, unless it has shown a fault or was not covered. */
  async #play(
    kind: keyof DrillReport["passes"],
    disturbance: Disturbance,
    name: string,
  ): Promise<Pass | undefined> {
    const random = RANDOM[this.#passes[kind]++ % RANDOM.length];
    const play = (drift: Drift): Promise<Pass> =>
      new Pass(this.#setup, disturbance, drift, this.#first).play();
    // A limit or a missing answer may rightly change what the run does.
    const isAlike = kind === "crash" || kind === "park";
    const judge = (pass: Pass, comparesPosts: boolean) =>
      holdIn(pass, this.#base) ??
      (isAlike
        ? differenceFrom(this.#base, pass, (id) => comparesPosts && this.#stable.has(id))
        : undefined);

    let pass = await play({ ms: LONG_AFTER_MS, random });
    let difference = judge(pass, true);
    let { reads } = pass.log;
    if (difference && reads.length > 0) {
      const still = await play(NO_DRIFT);
      const anyway = judge(still, true);
      if (anyway) [pass, difference, reads] = [still, anyway, []];
      else if (!difference.held) {
        // The virtual clock has not moved, so a timer computed from `Date` was a year late. Try a
        // small move.
        pass = await play({ ms: SOON_AFTER_MS, random });
        difference = judge(pass, false);
      }
    }
    if (difference) this.#faults.add(faultOf(difference, pass, reads), name);
    else if (pass.fault) this.#notes.add(gapIn(pass), name);
    else return pass;
    return undefined;
  }
}
