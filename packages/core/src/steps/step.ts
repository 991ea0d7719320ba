import type {
  ListedItem,
  OperationOutcome,
  StepError,
  TaskNotes,
  ToolCall,
  Winner,
} from "../entries.ts";
import type { Json } from "../values/json.ts";
import type { Usage } from "../values/usage.ts";
import type { LandingProgress } from "../workspace/landings.ts";
import type { StepId, StepKind } from "./step-id.ts";

export type HumanReply = { readonly answer: string } | { readonly nobody: string };

/** What the record says of one `wf` call. */
export type Step = { [Kind in StepKind]: StepOf<Kind> }[StepKind];

export type StepOf<Kind extends StepKind> = Recorded & { readonly kind: Kind } & Details<Kind>;

interface Recorded extends Omit<StepId, "kind" | "branch"> {
  readonly id: string;
  branch: string;
  /** The attempt that began it. */
  readonly attempt: number;
  /** Positions in the record. A step that is still under way has no `end`. */
  start: number;
  end?: number;
  readonly startedAt: number;
  endedAt?: number;
  value?: Json;
  /** What the call threw. */
  error?: StepError;
  /** What the code asked for, such as a prompt. A later attempt must ask for the same. */
  fingerprint?: string;
  /**
   * The step's previous fingerprint, if it was kept as reworded while it was the last step of the
   * record. At that time, a rewording could not be told from a new turn added in front of it.
   */
  formerly?: string;
  /** The enclosing scope ended the step, so the code never got a result. */
  withScope?: boolean;
  /** A step or a command that the code said changes nothing outside its worktree. */
  undoable?: true;
  /** The code may skip the step, or reach it in any order. */
  optional?: boolean;
  /** The step came after work that has since been tried again. See `Rewind.provisional`. */
  provisional?: boolean;
}

type Details<Kind extends StepKind> = Kind extends keyof DetailsByKind
  ? DetailsByKind[Kind]
  : unknown;

interface DetailsByKind {
  turn: {
    outcome?: OperationOutcome;
    /** The name of the runtime on which the turn ended. */
    runtime?: string;
    usage?: Usage;
    toolCalls?: readonly ToolCall[];
    /** The additions to the turn's prompt. */
    notes?: TaskNotes;
    /** The ids of the events that came just before its end, in the same millisecond. */
    after?: readonly string[];
    /** The races that the turn won, and the turns that those races cancelled. */
    decided?: Step[];
  };
  /** `question` is the id of the message to a participant, and `text` is that message's text. */
  human: { question?: string; text?: string };
  land: { progress?: LandingProgress };
  race: { winner?: Winner };
  sleep: Timed;
  timer: Timed;
  arm: Timed;
  /** `over` means that the route closed because of the code, and not because its attempt ended. */
  allow: { over?: boolean };
  /** `version` is the workflow's. */
  stage: { version?: string; timedOut?: boolean };
  /** A call's `name` is its qualified key. `note` works like an item's. */
  call: { note?: string };
  parallel: { items?: readonly ListedItem[]; keyed?: boolean; label?: string; code?: string };
  item: {
    key?: string;
    started?: boolean;
    cancelled?: boolean;
    timedOut?: boolean;
    /** The usage of all the item's turns, in every try. */
    usage?: Usage;
    /** The operator's `--message`, until a turn takes it. */
    note?: string;
  };
}

interface Timed {
  time?: number;
  /** The timer was cancelled or acknowledged, and will not fire again. */
  over?: boolean;
}

/** These kinds do nothing outside the record, so adding or removing one is never a mismatch. */
const UNCHECKED: readonly StepKind[] = ["log", "usage", "read", "allow", "deadline", "arm"];
/** These kinds return their result at once, with no promise. */
const IMMEDIATE: readonly StepKind[] = [...UNCHECKED, "now", "timer", "state"];
const WAITS: readonly StepKind[] = ["race", "sleep", "loop", "human"];

export function isChecked(kind: StepKind): boolean {
  return !UNCHECKED.includes(kind);
}

export function isImmediate(kind: StepKind): boolean {
  return IMMEDIATE.includes(kind);
}

/**
 * A section is a stage or a call: code that is replayed until it has returned, and then skipped.
 */
export function isSection(kind: string): boolean {
  return kind === "stage" || kind === "call";
}

export function isWait(kind: string): boolean {
  return WAITS.some((wait) => wait === kind);
}

/** Whether the step is a race, a sleep or a question that is still waiting. */
export function isOpenWait({ kind, end }: Step): boolean {
  return isWait(kind) && kind !== "loop" && end === undefined;
}

/** Whether a later attempt must reach the step. */
export function isExpected(step: Step): boolean {
  return isChecked(step.kind) && !step.optional && !step.withScope;
}

/**
 * Whether a replay returns the step's recorded result. An item or a failed section has none, so its
 * code runs again.
 */
export function hasResult(step: Step): boolean {
  if (step.end === undefined || step.withScope || step.kind === "item") return false;
  return !isSection(step.kind) || step.error === undefined;
}

/** The step's place in the order in which its branch is replayed. */
export function rankOf(step: Step): number {
  return hasResult(step) ? (step.end ?? step.start) : step.start;
}

/** A judgement is a turn or a person's answer, either of which may approve the work before it. */
export function isJudgement({ kind }: Step): boolean {
  return kind === "turn" || kind === "human";
}

/**
 * Whether the step may have changed anything outside the record, so that repeating it needs
 * consent.
 */
export function isEffect({ kind }: Step): boolean {
  return kind === "step" || kind === "exec" || kind === "land";
}

/**
 * Whether the step is a turn or a question that ended with no answer, or a command with no exit
 * code.
 */
export function isUnanswered(step: Step): boolean {
  if (!hasResult(step) || step.error) return false;
  if (step.kind === "exec") return (step.value as { exitCode: unknown }).exitCode === null;
  if (step.kind === "turn") return step.outcome?.kind !== "answered";
  return step.kind === "human" && "nobody" in (step.value as HumanReply);
}

export function isAnswered(step: Step): boolean {
  return isJudgement(step) && hasResult(step) && !step.error && !isUnanswered(step);
}

/** Undefined unless the step is a landing that has returned a result. */
export function hasLanded(step: Step): boolean | undefined {
  if (step.kind !== "land" || !hasResult(step) || step.error) return undefined;
  return (step.value as { landed: boolean }).landed;
}

/**
 * Whether the step finished work that cost money, took a person's time or changed something
 * outside.
 */
export function isFinishedWork(step: Step): boolean {
  if (isJudgement(step)) return isAnswered(step);
  if (step.kind === "land") return hasLanded(step) === true;
  const reachesOut = isEffect(step) || step.kind === "post" || step.kind === "emit";
  return reachesOut && hasResult(step) && !step.error && !isUnanswered(step);
}
