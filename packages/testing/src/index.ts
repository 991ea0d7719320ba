export type { DrillOptions } from "./drill/drill-options.ts";
export { drillWorkflow } from "./drill/drill-workflow.ts";
export type { DrillFinding, DrillReport } from "./drill/report.ts";
export type { Delay, HolderResult, ParticipantEvent } from "./participant-scripts.ts";
export type { RewoundStep } from "./rewound.ts";
export {
  type AgentScript,
  type Answer,
  answer,
  type FailureDetails,
  type MessageScript,
  type NoAnswer,
  noAnswer,
  type Scripts,
} from "./scripts/answers.ts";
export type { RuntimeConfig } from "./scripts/known-runtimes.ts";
export type { Refused } from "./scripts/refusal.ts";
export type * from "./scripts/turn.ts";
export type { LaterEvent, TestEmit, TestEvent } from "./test-events.ts";
export type { RetryOptions, TestOptions } from "./test-options.ts";
export type { TestRun, TestTimer } from "./test-run.ts";
export { testWorkflow } from "./test-workflow.ts";
export type { CheckCall, CheckOutcome, CheckScript } from "./workspace/scripted-checks.ts";
export type { ExecCall, ExecOutcome, ExecScript } from "./workspace/scripted-commands.ts";
export type { LandOutcome, LandScript, LandTry } from "./workspace/scripted-landings.ts";
export type { StepCall, StepOutcome, StepScript } from "./workspace/scripted-steps.ts";
export type { WorkspaceScripts } from "./workspace/scripted-workspace.ts";
export type {
  WorktreeCall,
  WorktreeOutcome,
  WorktreeScript,
} from "./workspace/scripted-worktrees.ts";
