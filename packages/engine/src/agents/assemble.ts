import type { Clock, Entry, OnLimit } from "@awf/core";
import { isReplayed, type StepIndex } from "@awf/core/internal";
import { Assuming } from "../assumptions/assuming.ts";
import { AgentRestrictions } from "../assumptions/restrictions.ts";
import type { Budget } from "../attempt/budget.ts";
import type { KeepAliveWindows } from "../attempt/keep-alive.ts";
import type { Restart } from "../attempt/restart.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { CheckHost } from "../hosting/check-host.ts";
import type { AgentHost } from "../hosting/host.ts";
import type { Grants } from "../messaging/grants.ts";
import type { UserQuestions } from "../questions/ask-user.ts";
import type { ActivityListener } from "../questions/operator.ts";
import type { Replay } from "../replay/replay.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import type { Checkpoints } from "../workspace/checkpoints.ts";
import type { Checks } from "../workspace/checks.ts";
import type { Confinement } from "../workspace/confinement.ts";
import type { TreeIds } from "../workspace/tree-ids.ts";
import type { Worktrees } from "../workspace/worktrees.ts";
import { createAgent } from "./agent.ts";
import { Agents } from "./agents.ts";
import { AgentCalls } from "./calls.ts";
import { Limits } from "./limits.ts";
import { Observers } from "./observers.ts";
import { Operations } from "./operation.ts";
import { OwnQuestions } from "./own-questions.ts";
import { ResultChecks } from "./result-checks.ts";
import { beginTurn } from "./run.ts";
import { SessionChanges } from "./session-changes.ts";
import { SessionRecovery } from "./session-recovery.ts";
import type { SetupFaults } from "./setup-faults.ts";
import { Slots } from "./slots.ts";
import { Turns } from "./turn.ts";
import { TurnQueue } from "./turn-queue.ts";

interface AssemblyDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly steps: Pick<StepIndex, "all">;
  readonly activity: Activity;
  readonly runScope: Scope;
  readonly restart: Restart;
  readonly host: AgentHost;
  readonly cwd: string;
  readonly onLimit?: OnLimit;
  readonly budget: Budget;
  readonly keepAlive: KeepAliveWindows;
  readonly grants: Grants;
  readonly worktrees: Worktrees;
  readonly confinement: Confinement;
  readonly checkpoints: Checkpoints;
  readonly treeIds: TreeIds;
  readonly checks: Checks;
  readonly checkHost?: CheckHost;
  readonly user: UserQuestions;
  readonly setupFaults: SetupFaults;
  readonly hasOperator: boolean;
  readonly replacesLostSessions: boolean;
  readonly onActivity?: ActivityListener;
  entriesAfter(position: number): Promise<Entry[]>;
  stageScope(stage: string): Scope | undefined;
  fail(error: unknown): void;
}

/** Builds the modules of this folder for one attempt, and gives each only what it uses. */
export function assembleAgents(deps: AssemblyDeps): Agents {
  const { clock, writer, replay, activity, runScope, host, cwd, budget, keepAlive } = deps;
  const { grants, worktrees, user, hasOperator, onActivity } = deps;
  const { entriesAfter, replacesLostSessions, stageScope, setupFaults, fail } = deps;

  const slots = new Slots(host.maxAgents ?? Infinity);
  const recovery = new SessionRecovery({ writer, replay, entriesAfter, replacesLostSessions });
  const sessions = new SessionChanges({ writer, replay, activity, slots, recovery, setupFaults });
  const ownQuestions = new OwnQuestions({ writer, runScope, user, fail });
  const limits = new Limits({ clock, writer });
  const { gate } = replay;
  const restrictions = new AgentRestrictions({
    writer,
    gate,
    worktrees,
    cwdOf: (key) => agents.cwdOf(key),
  });
  const turns = new Turns({
    restrictions,
    clock,
    limits,
    writer,
    runScope,
    restart: deps.restart,
    slots,
    budget,
    keepAlive,
    recovery,
    ownQuestions,
    hasOperator,
    setupFaults,
    checkpoints: deps.checkpoints,
  });
  const resultChecks = new ResultChecks({
    writer,
    activity,
    host: deps.checkHost,
    checks: deps.checks,
    treeIds: deps.treeIds,
    checkpoints: deps.checkpoints,
  });
  const operations = new Operations({
    clock,
    writer,
    activity,
    runScope,
    restart: deps.restart,
    turns,
    grants,
    limits,
    resultChecks,
    assuming: new Assuming({
      clock,
      writer,
      gate,
      restrictions,
      worktrees,
      checkpoints: deps.checkpoints,
    }),
  });
  const agents: Agents = new Agents({
    writer,
    activity,
    runScope,
    usersOf: (key) =>
      deps.steps
        .all()
        .filter((it) => it.kind === "turn" && it.name === key && isReplayed(it.branch))
        .map(({ branch }) => branch),
    host,
    cwd,
    onLimit: deps.onLimit,
    confinement: deps.confinement,
    worktrees,
    grants,
    user,
    ownQuestions,
    sessions,
    calls: new AgentCalls({ clock, writer, restrictions, ownQuestions }),
    createObservers: (agent, cwd) =>
      new Observers({ writer, activity, runScope, onActivity, cwd }, agent),
    createQueue: (live) =>
      new TurnQueue(
        {
          clock,
          writer,
          replay,
          activity,
          runScope,
          restart: deps.restart,
          operations,
          stageScope,
          fail,
        },
        live,
      ),
    createHandle: (opened, fork) =>
      createAgent(
        {
          replay,
          activity,
          runScope,
          sessions,
          user,
          beginTurn: (...given) =>
            beginTurn({ writer, replay, activity, operations, resultChecks, cwd }, ...given),
        },
        opened,
        fork,
      ),
  });
  return agents;
}
