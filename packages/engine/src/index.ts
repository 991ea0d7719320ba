import { checkOptionNames } from "./schemas/misuse.ts";

export type { Attempt } from "./attempt/attempt.ts";
export type { AttemptResult } from "./attempt/ending.ts";
export { type AttemptOptions, startAttempt } from "./attempt/start-attempt.ts";
export { systemClock } from "./clocks/system-clock.ts";
export type { EmitTo } from "./events/emit.ts";
export { type HarnessHostOptions, harnessHost } from "./hosting/harness-host.ts";
export {
  type AgentDriver,
  type AgentHost,
  type Attachments,
  CALLER,
  type DrivenSession,
  type DriverTraits,
  type HostedAgent,
  type Served,
  type TurnRequest,
} from "./hosting/host.ts";
export type { Sandboxes } from "./hosting/sandboxing.ts";
export type { Workspace } from "./hosting/workspace.ts";
export type { CheckOut } from "./hosting/worktree-host.ts";
export type { BriefedMessage, BriefedTask, Briefing, Unanswered } from "./prompts/briefing.ts";
export type { ActivityListener, Operator, OperatorQuestion } from "./questions/operator.ts";
export type { WayOut } from "./replay/mismatch.ts";

// These were released, so they stay. awf's own packages should import them from `./internal`.

export {
  /** @deprecated Internal to awf. */
  checkSandbox,
} from "./agents/sandbox-spec.ts";
export {
  /** @deprecated Internal to awf. */
  parseArgs,
} from "./attempt/workflow-args.ts";
export {
  /** @deprecated Internal to awf. */
  checkWorkflow,
} from "./attempt/workflow-file.ts";
export {
  /** @deprecated Internal to awf. */
  eventProblem,
  /** @deprecated Internal to awf. */
  launchOf,
  /** @deprecated Internal to awf. */
  mayStart,
} from "./events/declared.ts";
export {
  /** @deprecated Internal to awf. */
  callingPane,
} from "./hosting/calling-pane.ts";
export {
  /** @deprecated Internal to awf. */
  paneSocketOf,
} from "./hosting/harness-host.ts";
export type {
  /** @deprecated Internal to awf. */
  brief,
  /** @deprecated Internal to awf. */
  briefMessages,
} from "./prompts/briefing.ts";
export {
  /** @deprecated Internal to awf. */
  describeFields,
  /** @deprecated Internal to awf. */
  type Field,
  /** @deprecated Internal to awf. */
  readFields,
} from "./schemas/fields.ts";
export {
  /** @deprecated Internal to awf. */
  type JsonSchema,
  /** @deprecated Internal to awf. */
  jsonSchemaOf,
} from "./schemas/schema.ts";

/** @deprecated Internal to awf. */
export const checkOptions: (call: string, given: unknown, known: readonly string[]) => void =
  checkOptionNames;
