import {
  type AttemptProcess,
  AwfError,
  type Clock,
  type Ending,
  type LaterAttempt,
  messageOf,
  type OnLimit,
  type RunRecord,
  type SourceLine,
  type Store,
  type Usage,
} from "@awf/core";
import type { RunHistory, StepIndex } from "@awf/core/internal";
import { canComplete, isSuspension, retryCommand } from "@awf/core/internal";
import type { AnyEventSchemas, WorkflowContext } from "@awf/workflow";
import type { Agents } from "../agents/agents.ts";
import { assembleAgents } from "../agents/assemble.ts";
import { type SetupFault, SetupFaults } from "../agents/setup-faults.ts";
import { WatchedClock } from "../clocks/watched-clock.ts";
import { type EmitTo, emit } from "../events/emit.ts";
import { Requests } from "../events/requests.ts";
import { Timers } from "../events/timers.ts";
import { EventWaits } from "../events/waits.ts";
import type { AgentHost } from "../hosting/host.ts";
import type { Workspace } from "../hosting/workspace.ts";
import { Grants } from "../messaging/grants.ts";
import { Participants } from "../messaging/participants.ts";
import { UserQuestions } from "../questions/ask-user.ts";
import { human } from "../questions/human.ts";
import type { ActivityListener, Operator } from "../questions/operator.ts";
import { watchQuestionTimeouts } from "../questions/question-timer.ts";
import { explain, type Mismatch, type WayOut, wayOutOf } from "../replay/mismatch.ts";
import type { Preview } from "../replay/policy.ts";
import { Replay } from "../replay/replay.ts";
import { ItemRewinds } from "../rewinding/item-rewinds.ts";
import { PendingRewinds } from "../rewinding/pending.ts";
import { toJson } from "../schemas/to-json.ts";
import { Activity } from "../scopes/activity.ts";
import { Scope } from "../scopes/scope.ts";
import { isScopeEnd, ScopeEnd } from "../scopes/scope-end.ts";
import { Children } from "../wf/children.ts";
import { createContext, type RunFacts } from "../wf/context.ts";
import { Observations } from "../wf/observations.ts";
import { Stages } from "../wf/stages.ts";
import { States } from "../wf/states.ts";
import type { AroundStep } from "../wf/step.ts";
import { assembleWorkspace } from "../workspace/assemble.ts";
import type { WorktreeDefaults } from "../workspace/worktree-options.ts";
import { Budget } from "./budget.ts";
import { KeepAliveWindows } from "./keep-alive.ts";
import { Parking } from "./parking.ts";
import type { Probe } from "./probe.ts";
import { Restart } from "./restart.ts";
import type { SnapshotKeeper } from "./snapshot-keeper.ts";
import { AttemptWriter } from "./writer.ts";

export interface AttemptResult {
  readonly ending: Ending;
  /** What was thrown, if that is why the attempt failed. */
  readonly error?: unknown;
  /** The usage of the whole run. */
  readonly usage: Usage;
  /** The attempt did nothing new, and ended as the last attempt did. */
  readonly repeated?: true;
  /** The attempt stopped at this stage, whose record cannot be reused. */
  readonly fromStage?: string;
  /** Only with `followsRestarts`: start this attempt now. Its start records this one's ending. */
  readonly next?: LaterAttempt;
}

export interface AttemptSetup extends RunFacts {
  readonly history: RunHistory;
  readonly snapshots: Pick<SnapshotKeeper, "settled">;
  readonly events: AnyEventSchemas;
  readonly emitTo?: EmitTo;
  readonly operator?: Operator;
  readonly onActivity?: ActivityListener;
  /** The record, which already has this attempt's start. */
  readonly record: RunRecord;
  readonly steps: StepIndex;
  /** The operator asked for this attempt with `--continue`. */
  readonly continued: boolean;
  readonly followsRestarts?: boolean;
  readonly keepsRewording: boolean;
  readonly replacesLostSessions: boolean;
  readonly replacesLostWorktrees: boolean;
  readonly onLimit?: OnLimit;
  readonly lacking?: readonly string[];
  readonly preview?: Preview;
  readonly probe?: Probe;
  readonly store: Store;
  readonly clock: Clock;
  readonly host: AgentHost;
  readonly workspace: Workspace;
  readonly worktrees?: WorktreeDefaults;
  readonly aroundStep?: AroundStep;
  readonly ready?: Promise<unknown>;
  /** The process of the previous attempt. */
  readonly earlierProcess?: AttemptProcess;
  code(wf: WorkflowContext): unknown;
  stillHas(code: string): boolean;
  commandFor(way: WayOut): string;
  sourceOf?(error: unknown): readonly SourceLine[];
  files?(): Readonly<Record<string, string>>;
}

type Conclusion = Pick<AttemptResult, "ending" | "error" | "fromStage">;

const RESTARTING = "waiting for a new attempt, which rewinds";

function restarting(clock: Clock): Conclusion {
  return { ending: { outcome: "parked", reason: RESTARTING, wakeAt: clock.now() } };
}

/** One process's work on a run, from the workflow's first line to the recorded ending. */
export class Attempt {
  readonly ref: string;
  readonly number: number;
  readonly record: RunRecord;
  /** Resolves once the host is closed and the ending is recorded, if it can be. Never rejects. */
  readonly ended: Promise<AttemptResult>;
  /**
   * Resolves once the workflow's own code has returned or thrown. In a suspended attempt, that
   * never happens.
   */
  unwound: Promise<void> = Promise.resolve();

  readonly #activity: Activity;
  readonly #writer: AttemptWriter;
  readonly #scope: Scope;
  readonly #replay: Replay;
  readonly #restart: Restart;
  readonly #stages: Stages;
  readonly #agents: Agents;
  readonly #keepAlive: KeepAliveWindows;
  readonly #requests: Requests;
  readonly #rewinds: PendingRewinds;
  readonly #settleFiles: () => Promise<void>;
  #conclusion: Conclusion | undefined;

  constructor(setup: AttemptSetup) {
    this.record = setup.record;
    this.ref = setup.record.state.ref;
    this.number = setup.record.state.attempt;

    const { record, steps, preview, history, host, runId, cwd, started, operator, emitTo } = setup;
    const fail = (error: unknown): void => this.fail(error);
    const activity = new Activity(setup.clock);
    const clock = new WatchedClock(setup.clock, () => activity.look());
    const writer = new AttemptWriter(record, activity, fail);
    const runScope = new Scope(clock, activity, {
      name: "the run",
      deadline: preview ? undefined : record.state.start?.deadline,
    });
    const restart = new Restart({
      writer,
      steps,
      onDrained: () => this.#conclude(restarting(clock)),
    });
    const replay = new Replay({
      restart,
      steps,
      writer,
      activity,
      runScope,
      preview,
      probe: setup.probe,
      clock: setup.clock,
      continued: setup.continued,
      keepsRewording: setup.keepsRewording,
      stillHas: setup.stillHas,
      restoreFiles: (): Promise<void> => workspace.finishRestores(),
      worktreeOf: (folder): string | undefined => workspace.worktrees.containing(folder)?.key,
      onHeld: (mismatch) => this.#hold(setup, mismatch),
      onPreviewed: () => this.interrupt("the preview has reached the end of the record"),
    });
    const awaited = new Set<string>();
    const states = new States({ replay, steps, runScope, attempt: writer.attempt });

    const stages = new Stages({ clock, writer, replay, runScope }, (stage, why) => {
      runScope.innermost().signal.throwIfAborted();
      const reason = `The stage cannot be reused: ${why}. Redo it with --from-stage ${stage}.`;
      return this.#stop(reason, stage);
    });
    const hold = (fault: SetupFault, reason: string): void => {
      const held = { ...fault, next: retryCommand(this.ref, record.state.start?.launch.runRoot) };
      this.#conclude({ ending: { outcome: "parked", reason, held } });
    };
    const workspace = assembleWorkspace({
      ...{ clock, writer, replay, activity, runScope, restart, cwd },
      workspace: setup.workspace,
      history: steps.worktreeHistory,
      steps,
      worktreeDefaults: setup.worktrees,
      replacesLostWorktrees: setup.replacesLostWorktrees,
      hold,
    });
    const grants = new Grants({ writer, replay, runScope, fail, worktrees: workspace.worktrees });
    const user = new UserQuestions({ writer, activity, runScope, operator });
    const keepAlive = new KeepAliveWindows({ clock, writer, activity, runScope });
    const budget = new Budget({
      writer,
      runScope,
      onSpent: (reason) =>
        this.#conclude({ ending: { outcome: "interrupted", reason, budgetSpent: true } }),
    });
    const agents = assembleAgents({
      steps,
      clock,
      writer,
      replay,
      activity,
      runScope,
      restart,
      host,
      cwd,
      onLimit: record.state.start?.launch.onLimit ?? setup.onLimit,
      budget,
      keepAlive,
      grants,
      worktrees: workspace.worktrees,
      confinement: workspace.confinement,
      checkpoints: workspace.checkpoints,
      checks: workspace.checks,
      checkHost: setup.workspace.checks,
      user,
      fail,
      hasOperator: operator !== undefined,
      replacesLostSessions: setup.replacesLostSessions,
      onActivity: setup.onActivity,
      entries: () => activity.during("work", () => setup.store.read(this.ref, 0)),
      stageScope: (stage) => stages.scopeOf(stage),
      setupFaults: new SetupFaults({
        writer,
        lacking: setup.lacking ?? [],
        hold,
        interrupt: (reason) => this.interrupt(reason),
      }),
    });
    const requests = new Requests({ clock: setup.clock, writer, replay, runScope });
    const parking = new Parking({
      clock,
      writer,
      replay,
      activity,
      runScope,
      restart,
      budget,
      keepAlive,
      agents,
      awaited,
      requests,
      stage: () => stages.blame(),
      probe: setup.probe,
    });
    activity.onIdle(() => void parking.onIdle().catch(fail));

    const rewinds = new ItemRewinds({
      ...{ writer, steps, replay, activity, runScope, agents, restart, fail },
      finishRestores: () => workspace.finishRestores({ holds: false }),
    });
    const timers = new Timers({ clock, writer, replay, runScope, parking });
    const wf = createContext(
      { runId, cwd, started },
      {
        clock,
        writer,
        replay,
        activity,
        runScope,
        fail,
        restart,
        aroundStep: setup.aroundStep,
        stepHost: setup.workspace.steps,
        states,
        observations: new Observations({ clock, writer, replay, runScope, history }),
        agents,
        grants,
        ...workspace,
        rewinds,
        stages,
        children: new Children({ writer, replay, runScope, agents, stages, cwd }),
        timers,
        participants: new Participants({ writer, replay, runScope, grants }),
        waits: new EventWaits(
          {
            clock,
            writer,
            replay,
            activity,
            timers,
            parking,
            requests,
            onLoop: () => states.skipPasses(),
          },
          setup.events,
        ),
        human: (...given) => human({ writer, replay, runScope, user, awaited }, ...given),
        emit: (...given) => emit({ writer, replay, activity, emitTo }, ...given),
        stop: (reason) => replay.gate.stop("", () => this.#stop(reason)),
      },
    );

    this.#activity = activity;
    this.#writer = writer;
    this.#scope = runScope;
    this.#replay = replay;
    this.#restart = restart;
    this.#stages = stages;
    this.#agents = agents;
    this.#keepAlive = keepAlive;
    this.#requests = requests;
    this.#rewinds = new PendingRewinds({
      ...{ writer, runScope, fail },
      inPlace: (pending) => rewinds.carryOut(pending),
      inNewAttempt: () => restart.begin(),
    });
    this.#settleFiles = workspace.settleFiles;
    this.ended = this.#run(setup, clock, wf);
  }

  /** Whether the workflow's own code is running, or waits for something that awf cannot see. */
  get inCode(): boolean {
    return this.#activity.inCode || this.#replay.waitsForCode;
  }

  /** Whether nothing is under way, so that only input or a timer can move the attempt on. */
  get onlyWaits(): boolean {
    return !this.#activity.busy && !this.inCode;
  }

  /**
   * Gives an agent a message from the operator: during its turn if the harness allows, or else with
   * its next turn.
   */
  tell(agent: string, text: string): Promise<"steered" | "queued"> {
    return this.#agents.tell(agent, text);
  }

  cancel(reason: string): void {
    this.#conclude({ ending: { outcome: "cancelled", reason } });
  }

  /** Winds the agents down, and keeps the open questions for a later attempt. */
  interrupt(reason: string): void {
    this.#conclude({ ending: { outcome: "interrupted", reason } });
  }

  fail(error: unknown): void {
    // A `ScopeEnd` only tells leftover code that its scope has ended, so it is no failure.
    if (!isScopeEnd(error))
      this.#conclude({ ending: { outcome: "failed", reason: messageOf(error) }, error });
  }

  #stop(reason: string, fromStage?: string): never {
    this.#conclude({ ending: { outcome: "stopped", reason, stage: fromStage }, fromStage });
    throw this.#scope.end;
  }

  #hold({ steps, commandFor, probe }: AttemptSetup, mismatch: Mismatch): void {
    probe?.held(mismatch);
    const why = explain(steps, mismatch);
    const held = { code: "changed", why, next: commandFor(wayOutOf(mismatch)) } as const;
    const reason = "held, because the code no longer matches the record";
    this.#conclude({ ending: { outcome: "parked", reason, held } });
  }

  /** Starts to end the attempt. Only the first call counts. */
  #conclude(conclusion: Conclusion): void {
    const { ending, error } = conclusion;
    if (this.#scope.end || ending.outcome === "completed") return;
    this.#conclusion = {
      ...conclusion,
      ending: { ...ending, stage: ending.stage ?? this.#stages.blame(error) },
    };
    const why = isSuspension(ending) ? "suspended" : "attempt-ended";
    this.#scope.abort(new ScopeEnd(why, `the run ended (${ending.outcome}): ${ending.reason}`));
  }

  async #run(setup: AttemptSetup, clock: Clock, wf: WorkflowContext): Promise<AttemptResult> {
    const stopWatching = this.#watch(setup, clock);
    try {
      await this.#scope.run(() => this.#scope.call(() => this.#complete(setup, wf)));
    } catch (error) {
      // Only the run's deadline aborts the attempt's scope without a conclusion.
      this.#conclusion ??= {
        ending: { outcome: "timed-out", reason: messageOf(error), stage: this.#stages.blame() },
      };
    }
    await this.#agents.stopped();
    this.#replay.end();
    this.#keepAlive.close();
    this.#requests.close();
    stopWatching();
    await Promise.all([
      setup.host.close(this.#conclusion?.ending.outcome ?? "completed"),
      this.#activity.during("effect", () => setup.workspace.close()),
    ]);

    let result = this.#conclusion;
    const own = (): Ending | undefined => setup.history.endingOf(this.number);
    try {
      const restarts = result?.ending.outcome === "parked" && result.ending.reason === RESTARTING;
      if (result && !own() && (restarts || !(await this.#recordEnding(setup, result)))) {
        result = restarting(clock);
        const restart = { ending: result.ending, continued: setup.continued };
        const next = { how: "wake", after: this.number, restart } as const;
        if (setup.followsRestarts) return { ...result, next, usage: this.#writer.state.usage };
        await this.#recordEnding(setup, result);
      }
    } catch (error) {
      result = { ending: { outcome: "failed", reason: messageOf(error) }, error };
    }
    await setup.snapshots.settled;
    const ending = own() ?? result?.ending;
    if (!ending) throw new Error("The attempt ended with no ending.");
    const before = setup.history.endingOf(this.number - 1);
    const same = JSON.stringify(before) === JSON.stringify(ending);
    const repeated = (same && !isSuspension(ending) && !setup.steps.didWork) || undefined;
    return { ...result, ending, repeated, usage: this.#writer.state.usage };
  }

  /**
   * Returns false if the ending is refused, because it is a failure and a retry has been requested.
   */
  async #recordEnding(
    { files, sourceOf }: AttemptSetup,
    { ending, error }: Conclusion,
  ): Promise<boolean> {
    const endedBadly = ending.outcome !== "completed" && !isSuspension(ending);
    const thrownAt = endedBadly ? sourceOf?.(error) : undefined;
    const { refusal } = await this.#writer.submit({
      type: "end-attempt",
      ending,
      blamed: endedBadly ? this.#replay.blame.for(error, ending.reason) : undefined,
      thrownAt: thrownAt?.length ? thrownAt : undefined,
      files: ending.outcome === "parked" && ending.held ? files?.() : undefined,
    });
    return refusal === undefined;
  }

  async #complete(setup: AttemptSetup, wf: WorkflowContext): Promise<void> {
    const { code, earlierProcess, ready } = setup;
    try {
      if (earlierProcess !== undefined)
        await this.#activity.during("work", () => this.#endEarlier(setup, earlierProcess));
      if (ready) await this.#activity.during("work", () => ready);
      const { worktrees, unfinishedWorktrees, beganInFormat1 } = this.#writer.state;
      if (worktrees.size + unfinishedWorktrees.size > 0 || beganInFormat1)
        await this.#settleFiles();
      const scope = this.#scope.child({ name: "the workflow" });
      const returned = await scope.run(() => {
        const running = this.#replay.branches.run(scope, () => code(wf));
        this.unwound = running.then(
          () => undefined,
          (error) => this.#threw(error),
        );
        return running;
      });
      this.#replay.branches.close("", this.#scope);
      const value = toJson(returned, "The workflow's value", "allowed");
      const ending = { outcome: "completed", value } as const;
      await this.#writer.submitWhen(
        canComplete,
        { type: "end-attempt", ending },
        this.#scope.signal,
      );
    } catch (error) {
      this.#threw(error);
    }
  }

  async #endEarlier(
    { host, workspace, history }: AttemptSetup,
    earlier: AttemptProcess,
  ): Promise<void> {
    // An attempt parks only once its harnesses and commands have ended, so there is nothing to
    // search for.
    if (history.endingOf(this.number - 1)?.outcome === "parked") return;
    await Promise.all([host.endEarlier?.(earlier), workspace.endEarlier(earlier)]);
  }

  #threw(error: unknown): void {
    const timedOut = isScopeEnd(error) && error.why === "timed-out";
    this.#conclude({
      ending: { outcome: timedOut ? "timed-out" : "failed", reason: messageOf(error) },
      error,
    });
  }

  /**
   * Reacts to changes in the record, by this process or another, until the returned function is
   * called.
   */
  #watch({ record, store }: AttemptSetup, clock: Clock): () => void {
    const fail = (error: unknown): void => this.fail(error);
    const stops = [
      store.watch(() => void record.catchUp().catch(fail), this.ref),
      watchQuestionTimeouts(record, clock, fail),
      record.subscribe((_entries, { cancelRequested, attempt, ending }) => {
        if (cancelRequested) this.cancel("cancelled by `awf cancel`");
        if (attempt === this.number && ending?.outcome === "parked") this.#conclude({ ending });
        else if (attempt !== this.number || (ending && ending.outcome !== "completed")) {
          fail(new AwfError("superseded", "Another process ended this attempt in the record."));
        }
        this.#rewinds.look();
        this.#restart.look();
        this.#activity.look();
      }),
    ];
    // The attempt before a restart may have left a cancel request unhandled.
    if (record.state.cancelRequested) this.cancel("cancelled by `awf cancel`");
    this.#rewinds.look();
    return () => {
      for (const stop of stops) stop();
    };
  }
}
