import { AsyncLocalStorage } from "node:async_hooks";
import { type Ending, NO_USAGE } from "@awf/core";
import type { AgentHost } from "@awf/engine";
import type { Mismatch, Probe } from "@awf/engine/internal";
import type { Workflow } from "@awf/workflow";
import { aroundTurns } from "../around-turns.ts";
import type { Process } from "../attempts.ts";
import { type KillPoint, killable } from "../killable.ts";
import { playOn } from "../rig.ts";
import { VirtualClock } from "../virtual-clock.ts";
import { CodeLog } from "./code-log.ts";
import type { DrillFolder } from "./drill-folder.ts";
import type { DrillOptions } from "./drill-options.ts";
import { guardedWorkspace, type RealValues } from "./guarded-workspace.ts";
import { PassRecord } from "./pass-record.ts";
import { RepeatableScripts } from "./repeatable-scripts.ts";
import { type Drift, SimulatedGlobals } from "./simulated-globals.ts";
import { stackAbove } from "./stack.ts";

export interface DrillSource {
  readonly workflow: Workflow;
  /** Runs the workflow's files anew, as the process of each attempt does. */
  reload?(): Promise<Workflow>;
}

/** What all the passes of a drill share. */
export interface PassSetup extends DrillSource {
  readonly options: DrillOptions<unknown>;
  readonly folder: DrillFolder;
  readonly start: number;
}

/** What goes wrong in a pass. Numbers count from 1. With none, the run stays in one attempt. */
export interface Disturbance {
  /** The append after which the attempt is killed. */
  readonly crash?: number;
  readonly park?: number | "always";
  /** The turn that meets a usage limit. */
  readonly limit?: number;
  /** The name of the answer that is not given. */
  readonly unanswered?: string;
}

/** Enough for a month of daily reminders. */
const MOST_TIMERS = 40;
/** A pass that is this much longer than the first is in a loop that its scripts never end. */
const MOST_EXTRA_ENTRIES = 1000;
/** The longest first pass. With more entries, the other passes would take hours. */
const MOST_ENTRIES = 5000;
const LIMIT_MS = 5 * 3_600_000;

/** One run of the workflow, from its start to its end. */
export class Pass {
  readonly record: PassRecord = new PassRecord();
  readonly log: CodeLog = new CodeLog();
  readonly scripts: RepeatableScripts;
  /** For each append that a crash may follow, how many entries the record then had. */
  readonly crashPoints: number[] = [];
  waits = 0;
  turns = 0;
  /** Absent if the run stalled, or `fault` ended it. */
  ending: Ending | undefined;
  /** What the workflow threw. */
  thrown: unknown;
  /** Why the scripts could not take the run to its end. */
  fault: unknown;
  mismatch: Mismatch | undefined;
  /** The id of the step that the disturbance followed or fell on. */
  disturbedAt: string | undefined;

  readonly #setup: PassSetup;
  readonly #disturbance: Disturbance;
  readonly #drift: Drift;
  readonly #first: Pass | undefined;
  readonly #real: RealValues | undefined;
  readonly #clock: VirtualClock;
  /** The `wf` of each attempt. */
  readonly #contexts = new Map<number, Parameters<Workflow["run"]>[0]>();
  #attempt = 0;
  #stalled = false;
  /** How many entries the record had when the run last waited. */
  #waitedAt = 0;

  constructor(setup: PassSetup, disturbance: Disturbance, drift: Drift, first?: Pass) {
    const { record } = this;
    const { realSteps, ...options } = setup.options;
    this.#setup = setup;
    this.#disturbance = disturbance;
    this.#drift = drift;
    this.#first = first;
    this.#real = first ? first.#real : realSteps ? { record, results: new Map() } : undefined;
    this.#clock = new VirtualClock(setup.start);
    this.scripts = new RepeatableScripts(options, {
      record,
      first: first?.scripts,
      withheld: disturbance.unanswered,
      currentStep,
    });
  }

  get isFirst(): boolean {
    return this.#first === undefined;
  }

  async play(): Promise<this> {
    const { folder, options } = this.#setup;
    if (this.#first) folder.reset();
    const rig = {
      cwd: folder.cwd,
      checkOut: folder.checkOut,
      isReal: this.#mayRun === "everything",
      store: this.record,
      clock: this.#clock,
      wakesAfterCrash: true,
      allowsLeftOver: !this.isFirst,
      intercept: this.#intercept.bind(this),
      onStall: (inCode: boolean) => {
        this.#stalled = !inCode;
        this.#waitedAt = this.record.entries.length;
      },
    };
    const { maxTimers = MOST_TIMERS } = options;
    try {
      const all = { ...this.scripts.options, park: true, maxTimers };
      const { ending, error } = (await playOn(rig, this.#withSimulatedGlobals(), all)).result;
      this.ending = ending;
      this.thrown = error;
    } catch (error) {
      if (!this.#stalled) this.fault = error;
    }
    return this;
  }

  /** The ids of the steps that the run last waited in. */
  get waitingIn(): readonly string[] {
    return this.record.waitsAfter(this.#waitedAt);
  }

  /** The run had a timer to go on with, but `maxTimers` ended the pass. */
  get ranOutOfTimers(): boolean {
    const { ending } = this;
    return ending?.outcome === "parked"
      ? ending.wakeAt !== undefined
      : ending?.outcome === "interrupted";
  }

  get #mayRun(): "nothing" | "steps" | "everything" {
    const { realSteps, cwd } = this.#setup.options;
    if (this.#first || !realSteps) return "nothing";
    return cwd === undefined ? "steps" : "everything";
  }

  #withSimulatedGlobals(): Workflow {
    const { workflow, reload } = this.#setup;
    return {
      ...workflow,
      run: (wf, args) => {
        this.#contexts.set(this.#attempt, wf);
        return new SimulatedGlobals(this.#clock, this.#drift, wf.attempt, (read) =>
          this.log.noteRead(read),
        ).run(reload ? async () => (await reload()).run(wf, args) : () => workflow.run(wf, args));
      },
    };
  }

  #intercept(process: Process, fail: (error: Error) => void): Process {
    const { scripts, record, log } = this;
    const attempt = ++this.#attempt;
    scripts.startAttempt();
    const workspace =
      process.workspace &&
      guardedWorkspace(process.workspace, {
        ...{ scripts, record, log, currentStep, fail },
        setState: (name, value) => this.#contexts.get(attempt)?.state(name, value).set(value),
        mayRun: this.#mayRun,
        real: this.#real,
        scratch: this.#setup.folder.scratch,
      });
    const host = this.#limited(process.host);
    const most = this.#first
      ? this.#first.record.entries.length + MOST_EXTRA_ENTRIES
      : MOST_ENTRIES;
    const dies = (point: KillPoint): boolean => {
      if (record.entries.length > most)
        fail(new Error(`The run has over ${most} entries, which looks like an endless loop.`));
      return point === "after an append" && this.#dies();
    };
    const mortal = killable({ ...process, host }, dies);
    return { ...mortal, workspace, probe: this.#probe() };
  }

  #dies(): boolean {
    const { entries, ended } = this.record;
    const isNew = entries.length > (this.crashPoints.at(-1) ?? 0);
    if (!isNew || this.#stalled || entries.at(-1)?.type === "attempt-ended") return false;
    if (this.crashPoints.push(entries.length) !== this.#disturbance.crash) return false;
    this.disturbedAt = ended.at(-1);
    return true;
  }

  #limited(host: AgentHost): AgentHost {
    const meetsLimit = (turn: string, agent: string): boolean => {
      if (++this.turns !== this.#disturbance.limit) return false;
      this.record.limitedTurn = turn;
      this.disturbedAt =
        this.record.workOf(agent).step ??
        this.log.calls.findLast(({ kind }) => kind === "turn")?.id;
      return true;
    };
    const clock = this.#clock;
    return aroundTurns(host, async function* (request, session, agent) {
      if (!meetsLimit(request.id, agent)) return yield* session.turn(request);
      const reason = "the usage limit is reached";
      const retryAt = clock.now() + LIMIT_MS;
      const ending = { kind: "failed", reason, retryable: true, limited: true, retryAt } as const;
      yield { kind: "ending", ending, usage: NO_USAGE };
    });
  }

  #probe(): Probe {
    const attempt = this.#attempt;
    let waitedAt: number | undefined;
    let parks = this.#disturbance.park === "always";
    const called: Probe["called"] = (call) => {
      // An attempt that was killed may still be handed a result or two.
      if (attempt === this.#attempt) this.log.calls.push({ ...call, trace: stackAbove(called) });
    };
    return {
      called,
      // Bound, so that no frame of the drill's comes between the engine's and the workflow's.
      aroundWork: working.run.bind(working),
      held: (mismatch) => {
        this.mismatch ??= mismatch;
      },
      mayPark: () => {
        const { length } = this.record.entries;
        if (waitedAt === length) return parks;
        waitedAt = length;
        this.#waitedAt = length;
        if (++this.waits === this.#disturbance.park) {
          parks = true;
          [this.disturbedAt] = this.waitingIn;
        }
        return parks;
      },
    };
  }
}

const working = new AsyncLocalStorage<string>();

function currentStep(): string | undefined {
  return working.getStore();
}
