import type { Clock } from "@awf/core";
import { retryCommand } from "@awf/core/internal";
import type { WorkflowContext } from "@awf/workflow";
import type { Agents } from "../agents/agents.ts";
import { assembleAgents } from "../agents/assemble.ts";
import { type SetupFault, SetupFaults } from "../agents/setup-faults.ts";
import { WatchedClock } from "../clocks/watched-clock.ts";
import { emit } from "../events/emit.ts";
import { EventLoop } from "../events/event-loop.ts";
import { Races } from "../events/races.ts";
import { Requests } from "../events/requests.ts";
import { Timers } from "../events/timers.ts";
import { Waits } from "../events/waits.ts";
import { Grants } from "../messaging/grants.ts";
import { Participants } from "../messaging/participants.ts";
import { UserQuestions } from "../questions/ask-user.ts";
import { human } from "../questions/human.ts";
import type { Mismatch } from "../replay/mismatch.ts";
import { Replay } from "../replay/replay.ts";
import { ItemRewinds } from "../rewinding/item-rewinds.ts";
import { PendingRewinds } from "../rewinding/pending.ts";
import { Activity } from "../scopes/activity.ts";
import { Scope } from "../scopes/scope.ts";
import { Children } from "../wf/children.ts";
import { createContext } from "../wf/context.ts";
import { Observations } from "../wf/observations.ts";
import { Stages } from "../wf/stages.ts";
import { States } from "../wf/states.ts";
import { assembleWorkspace } from "../workspace/assemble.ts";
import { Budget } from "./budget.ts";
import { type Conclusion, restarting } from "./ending.ts";
import { KeepAliveWindows } from "./keep-alive.ts";
import { Parking } from "./parking.ts";
import { Restart } from "./restart.ts";
import type { AttemptSetup } from "./setup.ts";
import { AttemptWriter } from "./writer.ts";

/** The ways in which a module may end the attempt. */
export interface AttemptControl {
  conclude(conclusion: Conclusion): void;
  fail(error: unknown): void;
  interrupt(reason: string): void;
  stop(reason: string, fromStage?: string): never;
  /** Holds the run because its code no longer matches the record. */
  holdChanged(mismatch: Mismatch): void;
}

/** The modules that `Attempt` needs in order to run the code, and to wind down. */
export interface AttemptModules {
  readonly wf: WorkflowContext;
  readonly clock: Clock;
  readonly activity: Activity;
  readonly writer: AttemptWriter;
  readonly runScope: Scope;
  readonly replay: Replay;
  readonly restart: Restart;
  readonly stages: Stages;
  readonly agents: Agents;
  readonly keepAlive: KeepAliveWindows;
  readonly requests: Requests;
  readonly rewinds: PendingRewinds;
  settleFiles(): Promise<void>;
}

/** Builds the modules of one attempt, and gives each only what it uses. */
export function assembleAttempt(setup: AttemptSetup, control: AttemptControl): AttemptModules {
  const { record, steps, preview, history, host, runId, cwd, started, operator, emitTo } = setup;
  const { conclude, fail, interrupt, stop, holdChanged } = control;
  const activity = new Activity(setup.clock);
  const clock = new WatchedClock(setup.clock, () => activity.recheck());
  const writer = new AttemptWriter(record, activity, fail);
  const runScope = new Scope(clock, activity, {
    name: "the run",
    deadline: preview ? undefined : record.state.start?.deadline,
  });
  const restart = new Restart({
    writer,
    steps,
    onDrained: () => conclude(restarting(clock)),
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
    onHeld: holdChanged,
    onPreviewed: () => interrupt("the preview has reached the end of the record"),
  });
  const awaited = new Set<string>();
  const states = new States({ replay, steps, runScope, attempt: writer.attempt });

  const stages = new Stages({ clock, writer, replay, runScope }, (stage, why) => {
    runScope.innermost().signal.throwIfAborted();
    const reason = `The stage cannot be reused: ${why}. Redo it with --from-stage ${stage}.`;
    return stop(reason, stage);
  });
  const hold = (fault: SetupFault, reason: string): void => {
    const held = {
      ...fault,
      next: retryCommand(record.state.ref, record.state.start?.launch.runRoot),
    };
    conclude({ ending: { outcome: "parked", reason, held } });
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
      conclude({ ending: { outcome: "interrupted", reason, budgetSpent: true } }),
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
    treeIds: workspace.treeIds,
    checks: workspace.checks,
    checkHost: setup.workspace.checks,
    user,
    fail,
    hasOperator: operator !== undefined,
    replacesLostSessions: setup.replacesLostSessions,
    onActivity: setup.onActivity,
    entriesAfter: (position) =>
      activity.during("work", () => setup.store.read(record.state.ref, position)),
    stageScope: (stage) => stages.scopeOf(stage),
    setupFaults: new SetupFaults({
      writer,
      lacking: setup.lacking ?? [],
      hold,
      interrupt,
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
  const { events } = setup;
  const waits = new Waits({ clock, writer, replay, activity, parking, requests, events });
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
      events,
      races: new Races({ writer, replay, timers, waits, events }),
      loop: new EventLoop({ writer, replay, waits, events, onLoop: () => states.skipPasses() }),
      human: (...given) => human({ writer, replay, runScope, user, awaited }, ...given),
      emit: (...given) => emit({ writer, replay, activity, emitTo }, ...given),
      stop: (reason) => replay.gate.stop("", () => stop(reason)),
    },
  );

  return {
    ...{ wf, clock, activity, writer, runScope, replay, restart },
    ...{ stages, agents, keepAlive, requests },
    rewinds: new PendingRewinds({
      ...{ writer, runScope, fail },
      inPlace: (pending) => rewinds.carryOut(pending),
      inNewAttempt: () => restart.begin(),
    }),
    settleFiles: workspace.settleFiles,
  };
}
