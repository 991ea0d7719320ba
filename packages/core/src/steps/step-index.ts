import { Confirmations } from "../assumptions/confirmations.ts";
import type { Entry, EntryOf, Launch, OperationOutcome, Rewind, SectionEnd } from "../entries.ts";
import { holdOf, isSuspension } from "../queries/run.ts";
import { routeKey } from "../state.ts";
import { AWF, splitQualified } from "../values/names.ts";
import { addUsage, NO_USAGE } from "../values/usage.ts";
import { Charges } from "../views/charges.ts";
import {
  isLandingEntry,
  LANDING_BEGUN,
  type LandingEntry,
  landingAfter,
  landingOf,
} from "../workspace/landings.ts";
import { WorktreeHistory } from "../workspace/worktree-history.ts";
import { worktreePath } from "../workspace/worktrees.ts";
import { EarlierWork } from "./earlier-work.ts";
import { Format1 } from "./format-1.ts";
import { followMove, type Place } from "./moved-paths.ts";
import { RacedTurns } from "./raced-turns.ts";
import { hasResult, isEffect, isJudgement, type Step, type StepOf } from "./step.ts";
import { formatStepId, isReplayed, LOOP, passPath, type StepKind, stageStep } from "./step-id.ts";
import { type Moment, StepTree } from "./step-tree.ts";

type Fields = { [Kind in StepKind]: Partial<Omit<StepOf<Kind>, "kind">> }[StepKind];

/** What the record says of each step. Feed it the entries in order. */
export class StepIndex extends StepTree {
  /** The steps whose error ended the last attempt, if that attempt ended badly. */
  blamed: readonly string[] | undefined;
  /** The latest of the workflow's own stages that was started, unless it has finished. */
  unfinishedStage: string | undefined;
  /** Whether the current attempt has done anything that was not replayed. */
  didWork = false;
  /** The last `set` of each `wf.state` in the acknowledged passes of the loop, by name. */
  readonly committed: Map<string, Step> = new Map();
  /** The latest rewound `parallel` that had each id. */
  readonly rewoundLists: Map<string, StepOf<"parallel">> = new Map();
  /** The turns and questions that a rewind has made optional, and the code has not reached since. */
  readonly optionalTurns: Set<Step> = new Set();
  /** Each reason for which changed code has held the run. */
  readonly holds: Set<string> = new Set();
  /** The position of each operation's start, in order. */
  readonly operationStarts: number[] = [];
  /** Each `cwd` that the run has had, oldest first. */
  readonly folders: Set<string> = new Set();
  readonly earlierWork: EarlierWork = new EarlierWork();
  readonly confirmations: Confirmations = new Confirmations();
  readonly worktreeHistory: WorktreeHistory = new WorktreeHistory();

  /** The open step that waits on each agent, question or route. */
  private readonly awaiting = new Map<string, Step>();
  private readonly charges = new Charges();
  private readonly racedTurns = new RacedTurns(this);
  private readonly switches = new Map<string, EntryOf<"session-changed">[]>();
  private readonly runtimes = new Map<string, string>();
  private readonly generations = new Map<string, string>();
  private readonly optionalLists = new Set<StepOf<"parallel">>();
  private readonly format1 = new Format1(this, (plan) => this.#rewind(plan.toRewind("continue")));
  private moment: Moment = { attempt: 0, position: 0, at: 0 };
  private inFormat1 = false;
  /** When the latest attempt started. */
  private startedAt = 0;
  private heldSince: number | undefined;
  private launch: Launch | undefined;

  static of(entries: Iterable<Entry>): StepIndex {
    const steps = new StepIndex();
    for (const entry of entries) steps.add(entry);
    return steps;
  }

  get position(): number {
    return this.moment.position;
  }

  /** The agent's latest `agent.set` that has not been rewound. */
  switchOf(agent: string): EntryOf<"session-changed"> | undefined {
    return this.switches.get(agent)?.at(-1);
  }

  /** Changes each time that the step with this id is rewound. */
  generationOf(id: string): string {
    return this.generations.get(id) ?? "0";
  }

  add(entry: Entry): void {
    const attempt = entry.type === "attempt-started" ? entry.attempt : this.moment.attempt;
    this.moment = { attempt, position: this.position + 1, at: entry.at };
    this.format1.endSleeps(this.moment);
    this.#addAttempt(entry);
    this.#addCall(entry);
    this.#addBranch(entry);
    if (isLandingEntry(entry)) this.#addLanding(entry);
    this.#addTurn(entry);
    this.racedTurns.add(entry);
    this.earlierWork.add(entry);
    this.#addUsage(entry);
    this.#addConversation(entry);
    this.worktreeHistory.add(entry);
    this.confirmations.add(entry, this.position);
    if (this.inFormat1) this.format1.added(entry, this.moment);
  }

  #addAttempt(entry: Entry): void {
    switch (entry.type) {
      case "attempt-started":
        this.inFormat1 = entry.format === undefined;
        if (this.launch && this.launch.cwd !== entry.launch.cwd && !this.inFormat1)
          this.#followMove(this.launch, entry.launch);
        this.launch = entry.launch;
        this.folders.add(entry.launch.cwd);
        for (const { id, branch } of this.all()) if (!isReplayed(branch)) this.remove(id);
        if (entry.how === "redo") this.switches.clear();
        if (this.inFormat1) this.format1.attemptStarted(this.blamed);
        this.#pauseDeadlines(entry.at);
        this.blamed = undefined;
        this.didWork = false;
        break;
      case "worktree-started": {
        const place = (path: string) => ({ cwd: worktreePath(this.launch?.cwd ?? "", { path }) });
        if (entry.formerly !== undefined)
          this.#followMove(place(entry.formerly), place(entry.path));
        break;
      }
      case "wake-failed":
        if (entry.held) this.heldSince ??= entry.at;
        break;
      case "attempt-ended": {
        const held = holdOf(entry);
        // A `changed` hold stops the attempt during its replay, so it counts from the attempt's
        // start. Any other hold may follow hours of work.
        if (held) this.heldSince = held.code === "changed" ? this.startedAt : entry.at;
        if (held?.code === "changed") this.holds.add(held.why);
        if (entry.ending.outcome === "completed") this.#completed();
        else if (!isSuspension(entry.ending))
          this.blamed = entry.blamed ?? (this.inFormat1 ? this.format1.blamed() : []);
        break;
      }
      case "rewound":
        this.#rewind(entry);
        break;
      case "upgraded":
        this.#rename(entry.renamed ?? {});
        break;
      case "step-kept":
        this.#keep(entry);
        break;
    }
  }

  #addCall(entry: Entry): void {
    switch (entry.type) {
      case "step-ended": {
        const { step: id, value, error, hash } = entry;
        const earlier = this.get(id);
        const step = earlier && earlier.end === undefined ? earlier : this.#begin(id);
        this.#end(step, { value, error, fingerprint: hash ?? step.fingerprint });
        if (entry.undoable) step.undoable = true;
        if (step.kind === "turn" && !error) step.outcome = value as OperationOutcome;
        if (step.kind === "emit") step.fingerprint = (value as { digest?: string })?.digest;
        this.didWork ||= isEffect(step) || isJudgement(step);
        break;
      }
      case "log":
        if (entry.step !== undefined) this.#end(this.#begin(entry.step));
        break;
      case "wait-started":
        this.#begin(entry.step);
        break;
      case "race-won":
        this.#end(this.ensure(entry.step, this.moment), { winner: entry.winner });
        break;
      case "timer-set": {
        const step = this.#begin(entry.step, { time: entry.time });
        if (step.kind !== "sleep") this.#end(step);
        break;
      }
      case "timer-cancelled":
        amend(this.get(entry.step), { over: true });
        break;
      case "post":
        this.#end(this.#begin(entry.step), { fingerprint: entry.text });
        break;
      case "session-changed":
        if (entry.how === "set")
          this.switches.set(entry.agent, [...(this.switches.get(entry.agent) ?? []), entry]);
        this.#end(this.#begin(entry.step));
        break;
    }
  }

  /** Handles the steps that have code of their own: stages, calls, items and the loop. */
  #addBranch(entry: Entry): void {
    switch (entry.type) {
      case "stage-started": {
        const id = stageStep(entry.stage);
        const earlier = this.get(id);
        // A stage whose failure the code caught starts again in each attempt, and stays failed.
        const same = earlier && earlier.branch === (entry.within ?? earlier.branch);
        const stage =
          same && !hasResult(earlier) ? earlier : this.begin(id, this.moment, entry.within);
        // Format 1 does not say which branch entered a stage, so no branch is required to reach it.
        if (this.inFormat1) Object.assign(stage, { optional: true, end: undefined });
        if (stage.end === undefined && !isChildStage(stage)) this.unfinishedStage = entry.stage;
        break;
      }
      case "stage-ended": {
        const stage = this.ensure(stageStep(entry.stage), this.moment);
        this.#endSection(stage, entry);
        if (!entry.result.ok) break;
        amend(stage, { version: this.launch?.version });
        if (this.unfinishedStage === entry.stage) this.unfinishedStage = undefined;
        break;
      }
      case "call-started":
        amend(this.ensure(entry.step, this.moment), { fingerprint: entry.hash });
        break;
      case "call-ended":
        this.#endSection(this.ensure(entry.step, this.moment), entry);
        break;
      case "items-listed": {
        const { step: branch, items, keyed, label, code } = entry;
        amend(this.ensure(branch, this.moment), { items, keyed, label, code });
        for (const { slot, key } of items) {
          const id = formatStepId({ branch, kind: "item", count: slot });
          amend(this.ensure(id, this.moment), { key });
        }
        break;
      }
      case "item-started":
        amend(this.ensure(entry.branch, this.moment), { started: true });
        break;
      case "item-ended": {
        const { ok, cancelled, timedOut } = entry;
        const unknown = { name: "Error", message: "it threw" };
        const error = ok || cancelled ? undefined : (entry.error ?? unknown);
        const item = this.ensure(entry.branch, this.moment);
        this.#end(item, { error, cancelled, timedOut, optional: false });
        break;
      }
      case "batch-opened":
        this.ensure(LOOP, this.moment);
        break;
      case "batch-acknowledged":
        this.#forgetPass(entry.batch);
        if (entry.timer !== undefined) amend(this.get(entry.timer), { over: true });
        break;
    }
  }

  #endSection(step: Step, { result, error, timedOut, withScope }: SectionEnd): void {
    if (result.ok) this.#end(step, { value: result.value, error: undefined });
    else if (step.end === undefined && !withScope)
      this.#end(step, { error: error ?? { name: "Error", message: result.reason }, timedOut });
  }

  #addLanding(entry: LandingEntry): void {
    const step = this.ensure(entry.step, this.moment);
    if (step.kind !== "land") return;
    step.progress = landingAfter(step.progress ?? LANDING_BEGUN, entry);
    if (entry.type === "landing-ended") this.#end(step, { value: landingOf(entry) });
    this.didWork = true;
  }

  #addTurn(entry: Entry): void {
    if (!("agent" in entry)) return;
    const key = `agent ${entry.agent}`;
    if (entry.type === "agent-opened" || entry.type === "handed-over")
      this.runtimes.set(entry.agent, entry.runtime.name ?? entry.runtime.harness);
    if (entry.type === "operation-started") {
      this.operationStarts.push(this.position);
      if (!entry.task) return;
      const { step: id, prompt, note, overruled } = entry.task;
      const step = this.#begin(id, { fingerprint: prompt, notes: { note, overruled } });
      this.awaiting.set(key, step);
      for (const around of this.ancestorsOf(step)) amend(around, { note: undefined });
    }
    this.didWork ||= entry.type === "turn-started" || entry.type === "check-ended";
    const turn = this.awaiting.get(key);
    if (turn?.kind !== "turn") return;
    if (entry.type === "turn-ended") turn.usage = addUsage(turn.usage ?? NO_USAGE, entry.usage);
    if (entry.type === "tool-called") turn.toolCalls = [...(turn.toolCalls ?? []), entry.call];
    if (entry.type === "operation-ended") {
      const { outcome } = entry;
      this.#complete(key, {
        outcome,
        runtime: this.runtimes.get(entry.agent),
        withScope: entry.withScope && outcome.kind !== "answered",
      });
    }
  }

  /** Charges the items around the turn or the compaction. */
  #addUsage(entry: Entry): void {
    for (const { agent, usage } of this.charges.of(entry)) {
      const step =
        entry.type === "session-changed"
          ? this.get(entry.step)
          : this.awaiting.get(`agent ${agent}`);
      for (const around of step ? this.ancestorsOf(step) : []) {
        if (around.kind === "item") around.usage = addUsage(around.usage ?? NO_USAGE, usage);
      }
    }
  }

  #addConversation(entry: Entry): void {
    if (entry.type === "route-opened" && entry.step !== undefined) {
      this.awaiting.set(routeOf(entry), this.#begin(entry.step));
    } else if (entry.type === "route-closed") {
      this.#complete(routeOf(entry), { over: !entry.withAttempt });
    } else if (entry.type === "message" && entry.asks?.task) {
      const { step, hash } = entry.asks.task;
      this.awaiting.set(
        entry.id,
        this.#begin(step, { fingerprint: hash, question: entry.id, text: entry.text }),
      );
    } else if (entry.type === "message" && entry.to === AWF && entry.answers !== undefined) {
      this.#complete(entry.answers, { value: { answer: entry.text } });
    } else if (entry.type === "question-expired" && entry.from === AWF) {
      const withScope = entry.reason === "cancelled" || entry.reason === "attempt-ended";
      this.#complete(entry.id, { value: { nobody: `It closed: ${entry.detail}` }, withScope });
    }
  }

  #rewind(rewind: Rewind | undefined): void {
    if (!rewind) return;
    const { steps, reopened = [], optional = [], provisional = [], note } = rewind;
    // Format 1 put the attempt's number in the id of an event that it sent anew.
    const generation = this.inFormat1 ? `${this.moment.attempt}` : `r${this.position}`;
    for (const id of [...steps, ...provisional]) this.generations.set(id, generation);
    for (const id of steps) {
      const list = this.find("parallel", id);
      if (list) this.rewoundLists.set(id, list);
      this.remove(id);
    }
    const dropped = new Set(steps);
    for (const [agent, switches] of this.switches) {
      this.switches.set(
        agent,
        switches.filter(({ step }) => !dropped.has(step)),
      );
    }
    const unended = { end: undefined, endedAt: undefined, value: undefined, error: undefined };
    for (const id of reopened)
      amend(this.get(id), { ...unended, cancelled: false, timedOut: false, started: false });
    for (const step of optional.flatMap((id) => this.get(id) ?? [])) {
      step.optional = true;
      if (step.kind === "parallel" && !this.inFormat1) this.optionalLists.add(step);
      if (isJudgement(step) && !this.inFormat1) this.optionalTurns.add(step);
    }
    for (const id of provisional) amend(this.get(id), { provisional: true });
    for (const id of note?.items ?? []) amend(this.get(id), { note: note?.text });
  }

  /**
   * Extends each deadline by the length of the hold. Input that came in time waits unread during a
   * hold, so a time limit must not keep running.
   */
  #pauseDeadlines(now: number): void {
    const since = this.heldSince;
    this.startedAt = now;
    this.heldSince = undefined;
    if (since === undefined) return;
    for (const step of this.all()) {
      const time = Number(step.value);
      if (step.kind === "deadline" && time > since) step.value = time + now - since;
    }
  }

  /**
   * Call when the run completes. A list that the code skipped after a rewind has no items to show
   * or to retry.
   */
  #completed(): void {
    this.unfinishedStage = undefined;
    for (const list of this.optionalLists) if (list.optional) list.items = [];
  }

  #followMove(before: Place, after: Place): void {
    followMove(new Set([...this.all(), ...this.committed.values()]), before, after);
  }

  #rename(renamed: Readonly<Record<string, string>>): void {
    this.worktreeHistory.rename(renamed);
    this.earlierWork.rename(renamed);
    // Start a new generation, so that an event sent under a vacated id is not taken for a
    // duplicate.
    for (const id of this.rename(renamed)) this.generations.set(id, `r${this.position}`);
  }

  #keep({ step: id, fingerprint, moved, last, as }: EntryOf<"step-kept">): void {
    if (as !== undefined) this.#rename({ [id]: as, [as]: id });
    const step = this.get(id);
    if (!step) return;
    if (last) step.formerly = step.fingerprint;
    step.fingerprint = fingerprint ?? step.fingerprint;
    if (!moved) return;
    step.optional = false;
    this.optionalTurns.delete(step);
    if (!isJudgement(step)) step.provisional = false;
    step.start = this.position;
    step.end &&= this.position;
  }

  /**
   * Forgets an acknowledged pass, which no attempt replays. Only its `wf.state` values and the
   * workflow's own finished stages are kept.
   */
  #forgetPass(batch: number): void {
    const steps = this.in(passPath(batch)).flatMap((step) => this.subtree(step));
    const writes = this.confirmations.inEffect(steps.filter(({ kind }) => kind === "state"));
    for (const step of writes) this.committed.set(step.name ?? "", step);
    for (const step of steps.sort((a, b) => a.start - b.start)) {
      if (step.kind !== "stage" || !hasResult(step) || isChildStage(step)) this.remove(step.id);
      this.earlierWork.forget(step.id);
    }
  }

  #begin(id: string, known: Fields = {}): Step {
    return Object.assign(this.begin(id, this.moment), known);
  }

  #end(step: Step, known: Fields = {}): void {
    Object.assign(step, known, { end: this.position, endedAt: this.moment.at });
    if (step.kind === "turn") this.racedTurns.ended(step);
  }

  #complete(key: string, known: Fields): void {
    const step = this.awaiting.get(key);
    if (step && step.end === undefined) this.#end(step, known);
    this.awaiting.delete(key);
  }
}

function isChildStage({ name = "" }: Step): boolean {
  return splitQualified(name).child !== undefined;
}

function amend(step: Step | undefined, known: Fields): void {
  if (step) Object.assign(step, known);
}

function routeOf({ grant }: EntryOf<"route-opened" | "route-closed">): string {
  return `route ${routeKey(grant.from, grant.to)}`;
}
