import type { Json, JsonObject } from "./json.ts";
import type { Question } from "./question.ts";
import type { SandboxSpec } from "./sandbox.ts";
import type { Usage } from "./usage.ts";

/**
 * One fact in a run's record. These shapes are stored, so a field is never renamed or given a new
 * meaning. An entry holds all that its inbox item shows, so the inbox is read without any state.
 */
export type Entry = EntryBody & { readonly at: number };

export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { readonly type: Type }>;

export type EntryBody = Readonly<
  /** An event made the run, which waits for its first attempt. */
  | { type: "created"; launch: Launch }
  | ({
      type: "attempt-started";
      attempt: number;
      how?: "continue" | "redo" | "wake";
    } & AttemptStart)
  /** The workers were asked for an attempt: the first, or as `later` says. */
  | { type: "submitted"; launch: Launch; later?: AskedAttempt; deadline?: number }
  | { type: "wake-failed"; reason: string }
  | { type: "cancel-requested" }
  | { type: "attempt-ended"; attempt: number; ending: Ending }
  | { type: "log"; message: string; fields?: JsonObject }
  | { type: "stage-started"; stage: string }
  | { type: "stage-ended"; stage: string; result: StageResult }
  | { type: "step-ended"; step: string; value?: Json; error?: StepError; hash?: string }
  /** An item of a `parallel` returned, or threw by itself. */
  | { type: "item-ended"; branch: string; ok: boolean }
  /** What earlier attempts recorded from `step` on is not replayed: only its turns, or all of it. */
  | { type: "diverged"; step: string; stale: "turns" | "all"; reason: string }
  | { type: "event"; event: RunEvent }
  /** `receive` or `select` handed these over. They come again until they are acknowledged. */
  | { type: "batch-opened"; batch: Batch }
  | { type: "batch-acknowledged"; batch: number; timer?: string }
  | { type: "race-won"; step: string; winner: Winner }
  | { type: "timer-set"; step: string; name: string; time: number }
  | { type: "timer-cancelled"; step: string }
  | {
      type: "post";
      step: string;
      id: string;
      participant: string;
      text: string;
      labels: JsonObject;
    }
  | { type: "agent-opened"; agent: string; runtime: AgentRuntime }
  | ({ type: "session-changed" } & SessionChange)
  /** The run moved, and the session stayed behind. The next one is told what the record holds. */
  | { type: "session-lost"; agent: string; on: string }
  | { type: "retry-scheduled"; agent: string; retryAt: number; reason: string }
  | { type: "agent-closed"; agent: string; reason: string }
  | { type: "participant-connected"; participant: string; labels: JsonObject }
  | { type: "participant-released"; participant: string; reason: string }
  | { type: "route-opened"; grant: Grant; step?: string }
  | { type: "route-closed"; grant: Grant; reason: string; withAttempt?: true }
  | ({ type: "message" } & Message)
  | ({ type: "question-expired"; reason: ExpiryReason; detail: string } & Envelope)
  | ({ type: "undelivered"; text: string; reason: string; kept: boolean } & Envelope)
  | ({ type: "asked" } & OwnQuestion)
  | { type: "ask-ended"; id: string; from: string; end: OwnQuestionEnd }
  /** The operator typed a line for an agent. */
  | { type: "word"; id: string; agent: string; text: string }
  | ({ type: "operation-started"; agent: string; operation: string } & OperationStart)
  | {
      type: "turn-started";
      agent: string;
      turn: string;
      kind: TurnKind;
      /** Absent when none could be opened. */
      session?: SessionRecord;
      /** The ids of the messages in its prompt. */
      carries: readonly string[];
    }
  /** Shown in the middle of a turn: by a refused `wfa result`, or because they are the operator's. */
  | { type: "messages-shown"; agent: string; carries: readonly string[] }
  | { type: "tool-called"; agent: string; call: ToolCall }
  | { type: "result-accepted"; agent: string; value: Json }
  | ({ type: "turn-ended"; agent: string; turn: string } & TurnEnd)
  | {
      type: "operation-ended";
      agent: string;
      operation: string;
      outcome: OperationOutcome;
      /** The scope around it ended it, so the code was never handed this outcome. */
      withScope?: true;
    }
>;

export type AskedAttempt =
  { readonly how: "continue"; readonly fromStage?: string } | { readonly how: "redo" };

export interface AttemptStart {
  readonly launch: Launch;
  readonly deadline?: number;
  /** Absent when the attempt is not a process of its own, as in a test. */
  readonly process?: AttemptProcess;
}

/** How the run was started. */
export interface Launch {
  readonly file: string;
  readonly cwd: string;
  /** As given, before the workflow's schema parsed them. */
  readonly args: Json;
  /** The workflow's `meta.version`. */
  readonly version?: string;
  /** The file of scripts that played the agents, when the run is a rehearsal. */
  readonly rehearse?: string;
  readonly park?: boolean;
  /** Workers run its attempts. `worker` ran the latest. */
  readonly remote?: { readonly worker?: string };
  /** The JSON Schema of each event that the workflow declares. */
  readonly events?: Readonly<Record<string, Json>>;
  readonly budget?: { readonly tokens: number } | { readonly usd: number };
  readonly maxAgents?: number;
  /** For the agents whose runtime names none. */
  readonly placement?: "headless" | "tui";
  readonly keepPanes?: "never" | "on-failure" | "always";
  /** The session that typed `awf run --here`. */
  readonly caller?: CallingPane;
  /** For every agent, as it was read from `file`. */
  readonly sandbox?: { readonly file: string; readonly spec: SandboxSpec };
  /** What it takes to start a later attempt with nobody there. */
  readonly waking?: {
    readonly node: string;
    readonly awf: string;
    readonly path: string;
    /** Names only: no value is ever stored. */
    readonly variables: readonly string[];
  };
}

/** A tmux pane that is not awf's own. */
export interface CallingPane {
  readonly socket: string;
  /** tmux's id for it, such as `%3`. */
  readonly pane: string;
  /** Tells the program that had its terminal from any other, which must get no text. */
  readonly foreground: string;
}

export interface AttemptProcess {
  readonly host: string;
  readonly pid: number;
  /** On Linux: the pid means something only to a process in the same namespace. */
  readonly pidNamespace?: string;
  /** Accepts connections for as long as the attempt lives. */
  readonly socket: string;
  /** Marks every process that the attempt starts. */
  readonly token: string;
}

export type Ending =
  | { readonly outcome: "completed"; readonly value?: Json }
  | {
      readonly outcome: "parked";
      /** What it waits for. */
      readonly reason: string;
      readonly stage?: string;
      /** Of its last wait. */
      readonly label?: string;
      /** When it must be woken, if no input comes first. */
      readonly wakeAt?: number;
    }
  | {
      readonly outcome: "failed" | "timed-out" | "stopped" | "cancelled" | "interrupted";
      readonly reason: string;
      readonly stage?: string;
      /** Only the operator continues such a run, with a larger budget. */
      readonly budgetSpent?: true;
    };

export interface StepError {
  readonly name: string;
  readonly message: string;
  readonly code?: string;
}

export interface RunEvent {
  readonly id: string;
  readonly name: string;
  /** As sent, before the workflow's schema parsed it. */
  readonly data: Json;
  /** `command`, `test`, or the run that emitted it. */
  readonly from: string;
  readonly at: number;
}

export interface Batch {
  /** From 1, across attempts. */
  readonly number: number;
  readonly events: readonly RunEvent[];
  /** The step of the timer that `select` handed over instead. */
  readonly timer?: string;
}

/** One branch of a `race` or `select`: an event's name, or a time. */
export type Contender =
  | { readonly key: string; readonly event: string }
  | { readonly key: string; readonly time: number; readonly timer: string };

export interface Winner {
  readonly key: string;
  readonly at: number;
  readonly event?: RunEvent;
}

export type StageResult =
  | { readonly ok: true; readonly value?: Json; readonly summary?: string }
  | { readonly ok: false; readonly reason: string };

export interface AgentRuntime {
  readonly harness: string;
  readonly model?: string;
  readonly effort?: string;
  /** Whether its session can go on in a new process, which awaiting a reply needs. */
  readonly resumes: boolean;
  /** Whether the operator's word can reach it in the middle of a turn. */
  readonly steers?: boolean;
  /** Absent for a headless process. */
  readonly placement?: "tui" | "caller";
}

/** An `agent.set`, `compact` or `fork`. A fork's `agent` is the new one. */
export interface SessionChange {
  readonly agent: string;
  readonly step: string;
  readonly how: "set" | "compact" | "fork";
  readonly runtime: AgentRuntime;
  /** Absent while the agent has no conversation. */
  readonly session?: SessionRecord;
  readonly usage: Usage;
}

export interface SessionRecord {
  readonly id: string;
  readonly cwd: string;
  readonly memo?: Json;
}

/** A route as the workflow granted it. */
export interface Grant {
  readonly from: string;
  readonly to: string;
  /** Whether `to` may start a message too. */
  readonly both: boolean;
  readonly purpose: string;
  readonly maxMessages: number;
  readonly timeoutMs?: number;
  /** The stage that it closes with. */
  readonly stage?: string;
  /** awf opened it for an own question, so a grant by the workflow replaces it. */
  readonly implicit?: true;
  /** The end that is a participant, if one is. */
  readonly participant?: { readonly key: string; readonly labels: JsonObject };
}

export interface Envelope {
  /** `{attempt}.{n}` */
  readonly id: string;
  readonly from: string;
  readonly to: string;
  /** The end that is a participant, if one is. */
  readonly participant?: string;
}

export interface Message extends Envelope {
  readonly text: string;
  /** Present on a question. */
  readonly asks?: Asking;
  /** The id of the question that it answers. */
  readonly answers?: string;
  /** How a holder sent it. */
  readonly via?: Via;
  readonly author?: string;
}

export interface Asking {
  readonly options: readonly string[];
  /** When it expires with the reason `timeout`. */
  readonly timeoutAt?: number;
  /** The earlier of `timeoutAt` and the deadline around the asker. */
  readonly until?: number;
  /** The call that a yes would permit. */
  readonly permission?: string;
  /** On the workflow's own question: the step that asks. */
  readonly task?: Omit<Task, "prompt">;
}

/** A question to the user. Unlike one to a participant, it never waits for someone who is not there. */
export interface OwnQuestion extends Question {
  /** `{attempt}.q{n}` */
  readonly id: string;
  /** An agent's key, or `awf` for the workflow's own. */
  readonly from: string;
  /** Its answer goes to the harness, and is not for the agent to read. */
  readonly permission?: true;
}

export type OwnQuestionEnd =
  | { readonly kind: "answered"; readonly text: string }
  | { readonly kind: "nobody" }
  /** What asked it ended first. */
  | { readonly kind: "withdrawn" };

export type Via = "terminal" | "command" | "test" | "web";

/** `no-answer` and `dropped` end only questions between agents. */
export type ExpiryReason =
  "timeout" | "released" | "cancelled" | "attempt-ended" | "no-answer" | "dropped";

export interface OperationStart {
  readonly label?: string;
  readonly stage?: string;
  /** Present on an `agent.run`; absent when a message started the operation. */
  readonly task?: Task;
  readonly cause?: Cause;
}

export interface Task {
  /** The step's identity. */
  readonly step: string;
  /** Of the prompt and the schema. */
  readonly hash: string;
  readonly prompt: string;
}

export interface Cause {
  readonly message: { readonly from: string };
}

/** Why a harness turn was started, within its operation. */
export type TurnKind = "first" | "resumed" | "nudge" | "reminder" | "sent-on" | "recovery";

export interface TurnEnd {
  readonly ending: "completed" | "interrupted" | "blocked" | "timed-out" | "failed";
  readonly reason?: string;
  /** Whether the model got the prompt. If not, the messages in it stay unread. */
  readonly heard: boolean;
  /** The attempt was wound down in the middle of it, so a later one picks it up. */
  readonly cut?: true;
  readonly usage: Usage;
  readonly session?: SessionRecord;
}

export type ToolCall = { readonly name: string; readonly input?: Json } & (
  | { readonly ok: true; readonly output?: Json }
  | { readonly ok: false; readonly error: string }
);

export type OperationOutcome =
  | { readonly kind: "answered"; readonly value: Json }
  /** An operation that a message started has no answer to give. */
  | { readonly kind: "done" }
  | { readonly kind: "unanswered" | "blocked" | "timed-out" | "cancelled"; readonly reason: string }
  | {
      readonly kind: "failed";
      readonly reason: string;
      readonly retryable: boolean;
      readonly retryAt?: number;
      readonly login?: string;
    };
