import type { AssumptionEntry, Overruled } from "./assumptions/assumption.ts";
import type { ToolCall } from "./calls.ts";
import type { Json, JsonObject } from "./json.ts";
import type { Question } from "./question.ts";
import type { SandboxSpec } from "./sandbox.ts";
import type { Usage } from "./usage.ts";
import type { CheckpointEntry, Restore } from "./workspace/checkpoints.ts";
import type { CheckEntry, CheckTerms, PassedCheck } from "./workspace/checks.ts";
import type { CommandEntry } from "./workspace/commands.ts";
import type { LandingEntry } from "./workspace/landings.ts";
import type { WorktreeEntry } from "./workspace/worktrees.ts";

/**
 * One fact in a run's record. These shapes are stored, so a field is never renamed or given a new
 * meaning. An entry holds all that its inbox item shows, so the inbox is read without any state.
 */
export type Entry = EntryBody & {
  /** When the entry was written, in milliseconds since the epoch. */
  readonly at: number;
};

export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { readonly type: Type }>;

export type EntryBody = Readonly<
  /** An event or a schedule made the run. It waits for its first attempt, when `timeoutMs` begins. */
  | { type: "created"; launch: Launch; timeoutMs?: number }
  | ({
      type: "attempt-started";
      attempt: number;
      how?: "continue" | "redo" | "retry" | "wake";
      /** Absent from an attempt that was recorded in format 1. */
      format?: 2;
      /** The attempt before handed over to this one, which rewinds. */
      restarted?: true;
    } & AttemptStart)
  /** The workers were asked for an attempt: the first, or as `later` says. */
  | { type: "submitted"; launch: Launch; later?: AskedAttempt; deadline?: number }
  /** An attempt could not start, on `worker` if that is given. With `held`, the next try is at `wakeAt`. */
  | ({ type: "wake-failed"; wakeAt?: number } & WakeFailure)
  | { type: "cancel-requested" }
  /** The operator has left, and the attempt goes on as if it had been started with `--detach`. */
  | { type: "detached" }
  /** A wake has replayed the record with no mismatch, and goes on to new work. */
  | { type: "caught-up" }
  /** The run is held for a reason that it was not held for last time. */
  | ({ type: "held" } & Hold)
  /** The files of a held run's workflow have changed, so the run is due. */
  | { type: "files-changed" }
  | ({ type: "attempt-ended"; attempt: number } & AttemptEnd)
  | {
      type: "log";
      message: string;
      fields?: JsonObject;
      /** On a line of the workflow's own, which a replay does not log again. */
      step?: string;
      /** On awf's line that a wait took this event, and could not hand it to the code. */
      skipped?: { readonly event: string; readonly why: string };
    }
  /** `within` is the path of the branch that entered it. */
  | { type: "stage-started"; stage: string; within?: string }
  | ({ type: "stage-ended"; stage: string } & SectionEnd)
  /**
   * The code of a `wf.call` begins, as it does in each attempt until it has returned. `child` is the
   * call's qualified key, and `hash` is of its args.
   */
  | { type: "call-started"; step: string; child: string; workflow: string; hash?: string }
  | ({ type: "call-ended"; step: string; child: string } & SectionEnd)
  /** `hash` is the step's fingerprint. */
  | {
      type: "step-ended";
      step: string;
      value?: Json;
      error?: StepError;
      hash?: string;
      undoable?: true;
    }
  /** The code has reached a `race`, or its `receive` or `select` loop. */
  | { type: "wait-started"; step: string }
  /** A `parallel` was called, with items that it did not have before. `code` is its function's hash. */
  | {
      type: "items-listed";
      step: string;
      items: readonly ListedItem[];
      /** The code gave `key`. */
      keyed?: true;
      label?: string;
      code?: string;
    }
  | { type: "item-started"; branch: string; key: string }
  /** An item returned, threw, or was cancelled because another threw. */
  | ({ type: "item-ended"; branch: string; ok: boolean; key?: string; cancelled?: true } & Failure)
  | ({ type: "rewound" } & Rewind)
  | ({ type: "retry-requested" } & RetryRequest)
  /**
   * The run adopts today's code. `renamed` gives the new ids of the turns that it paired. While an
   * upgrade is `pending`, it has added steps to run, and attempts adopt what they find.
   */
  | { type: "upgraded"; renamed?: Readonly<Record<string, string>>; pending?: true }
  /**
   * A step's result stands under changed code: with this fingerprint, or `moved` to this place.
   * `last` says that the record had nothing after it. With `as`, it trades ids with that step.
   */
  | {
      type: "step-kept";
      step: string;
      fingerprint?: string;
      moved?: true;
      last?: true;
      as?: string;
    }
  /** Format 1's rewind: steps from `step` on are not replayed, or only the turns among them. */
  | { type: "diverged"; step: string; stale: "turns" | "all"; reason: string }
  | { type: "event"; event: RunEvent }
  /** `receive` or `select` handed these over. They come again until they are acknowledged. */
  | { type: "batch-opened"; batch: Batch }
  | { type: "batch-acknowledged"; batch: number; timer?: string }
  /** `cancels` has the steps of the turns that lost, and are to stop. */
  | { type: "race-won"; step: string; winner: Winner; cancels?: readonly string[] }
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
  /** Opens a request, or replaces the revision before. */
  | ({ type: "request" } & OpenRequest)
  | ({ type: "request-ended"; end: RequestEnd } & Pick<
      OpenRequest,
      "id" | "participant" | "revision"
    >)
  | { type: "agent-opened"; agent: string; runtime: AgentRuntime }
  | ({ type: "session-changed" } & SessionChange)
  /** The run moved, and the session stayed behind. The next one is told what the record holds. */
  | {
      type: "session-lost";
      agent: string;
      on: string;
      /** The run had not moved, and the operator chose to go on without the session. */
      deleted?: true;
      /** It is a fork, and the lost session was that of this agent, its original. */
      of?: string;
    }
  | { type: "retry-scheduled"; agent: string; retryAt: number; reason: string }
  /** A provider refused a turn for a usage limit. No agent on `login` should try before `until`. */
  | {
      type: "limit-reached";
      agent: string;
      runtime: string;
      login: string;
      until: number;
      reason: string;
    }
  /** All of the agent's `runtimes` are limited, so it waits for the earliest reset. */
  | { type: "limit-awaited"; agent: string; runtimes: readonly string[]; until: number }
  /** Another of the agent's runtimes takes over, in a new session that is told what the record holds. */
  | { type: "handed-over"; agent: string; from: string; runtime: AgentRuntime; reason: string }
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
      /** The key of the worktree that the agent works in. */
      worktree?: string;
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
      /** A result that was handed back, and whose check never ended. */
      unchecked?: { readonly value: Json };
    }
  | AssumptionEntry
  | CheckEntry
  | CheckpointEntry
  | CommandEntry
  | LandingEntry
  | WorktreeEntry
>;

export type AskedAttempt = (
  | { readonly how: "continue"; readonly fromStage?: string }
  | { readonly how: "redo" }
  /** Of the items with these keys, or else of the failed ones. With none, it is a continue. */
  | { readonly how: "retry"; readonly items?: readonly string[]; readonly message?: string }
) & {
  /**
   * The ids of the steps that a preview found would be redone for changed code. They stop counting
   * at once, since a `concurrency` limit may keep this attempt from reaching them.
   */
  readonly changed?: readonly string[];
  /** The worktrees that the redone work used go back to where it began. */
  readonly clean?: true;
};

export interface AttemptEnd {
  readonly ending: Ending;
  /** The next attempt starts in the same append, so the run never stood still. */
  readonly restarted?: true;
  /** Its process was found dead. `aliveAt` is its last heartbeat, if the finder could see that. */
  readonly died?: { readonly aliveAt?: number };
  /** The steps, stages and items through which the error that ended it passed. */
  readonly blamed?: readonly string[];
  /** Where in the user's files that error was thrown, innermost first. */
  readonly thrownAt?: readonly SourceLine[];
  /** On a held attempt: each file of the workflow, with a stamp that changes when the file does. */
  readonly files?: Readonly<Record<string, string>>;
}

export interface SourceLine {
  readonly file: string;
  readonly line: number;
  /** The start of the line, as it was then. */
  readonly text?: string;
}

export interface WakeFailure extends Pick<AttemptEnd, "files"> {
  readonly reason: string;
  readonly worker?: string;
  readonly held?: Hold;
}

/** Why a run that should go on cannot, until its operator fixes something. */
export interface Hold {
  /**
   * Later versions add codes.
   * - `changed`: the code no longer matches the record.
   * - `load`: the workflow or the configuration does not load, or awf cannot be started.
   * - `login`: a harness is not logged in.
   * - `environment`: a turn failed without a variable that the run had.
   * - `session`: a harness no longer has an agent's session.
   * - `moved`: this record is a copy, or the run's folder is gone.
   * - `worktree`: a worktree is gone, and cannot be restored.
   * - `crashing`: several wakes in a row died.
   */
  readonly code:
    | "changed"
    | "load"
    | "login"
    | "environment"
    | "session"
    | "moved"
    | "worktree"
    | "crashing";
  /** The problem, in words for a person. */
  readonly why: string;
  /** A command that takes the run on. */
  readonly next: string;
  /** The harness's own command to log in, where that comes before `next`. */
  readonly login?: string;
}

/** Which recorded steps no longer count, by id. */
export interface Rewind {
  /** `changed` is a `--continue` that found changed code. */
  readonly cause:
    | "continue"
    | "redo"
    | "from-stage"
    | "retry"
    | "changed"
    | "upgrade"
    | "overruled";
  readonly why?: string;
  readonly steps: readonly string[];
  /** Stages, items and steps whose code runs again, and is handed what is recorded inside. */
  readonly reopened?: readonly string[];
  /** Steps that still count, though the code may now pass them by. */
  readonly optional?: readonly string[];
  /** Steps that may tell of a failure which is now tried again. Each is done anew if it differs. */
  readonly provisional?: readonly string[];
  /** The finished work among `steps`, in words. */
  readonly finished?: readonly string[];
  /** The operator's message, for the first prompt of each of these items. */
  readonly note?: { readonly text: string; readonly items: readonly string[] };
  /** The worktrees to put back. Each is pending until a `restore-ended` entry names it. */
  readonly restores?: readonly Restore[];
  /** The ids of the assumptions on which nothing rests any more. */
  readonly undoes?: readonly string[];
  /** For the turns that asked those of them that a person overruled. */
  readonly overruled?: readonly Overruled[];
  /** The agents whose work or files go with those assumptions. */
  readonly undoneAgents?: readonly string[];
  /** The id of the pending retry that this carries out, or gives up. */
  readonly settles?: number;
  /** Why that retry was given up. Nothing is rewound then. */
  readonly declined?: string;
}

/** An `awf retry` of a run whose attempt is live. */
export interface RetryRequest {
  /** `step` is the id of the item or call. */
  readonly items: readonly { readonly step: string; readonly key: string }[];
  readonly message?: string;
  readonly clean?: true;
  /** The finished steps outside the failed items that it may repeat: these ids, or any. */
  readonly mayRepeat: readonly string[] | "any";
}

/** `slot` is the number in the item's id, which it keeps when the list is reordered. */
export interface ListedItem {
  readonly slot: number;
  readonly key?: string;
}

/** Of a stage, a call or an item that did not return. */
export interface Failure {
  readonly error?: StepError;
  readonly timedOut?: true;
}

/** How a stage or a call ended. */
export interface SectionEnd extends Failure {
  readonly result: StageResult;
  /** The scope around it ended it, so it has not failed, and may go on in a later attempt. */
  readonly withScope?: true;
}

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
  /** Where the run was last known to be, which shows that its project was copied or renamed. */
  readonly runRoot?: string;
  /** Holds its new worktrees, if the configuration names no `worktrees.root`. Absolute. */
  readonly worktreeRoot?: string;
  /** Its project had a configuration file, so a wake does not go on without one. */
  readonly configured?: true;
  /** As given, before the workflow's schema parsed them. */
  readonly args: Json;
  /** The workflow's `meta.version`. */
  readonly version?: string;
  /** The file of scripts that played the agents, when the run is a rehearsal. */
  readonly rehearse?: string;
  readonly park?: boolean;
  /** It runs in the background: the service keeps its variables, and it waits out usage limits. */
  readonly detached?: true;
  /** Workers run its attempts. `worker` ran the latest. */
  readonly remote?: { readonly worker?: string };
  /** The JSON Schema of each event that the workflow declares. */
  readonly events?: Readonly<Record<string, Json>>;
  readonly budget?: { readonly tokens: number } | { readonly usd: number };
  readonly maxAgents?: number;
  /** For the agents that do not say. */
  readonly onLimit?: OnLimit;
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
    /** It is woken only while fewer woken attempts than this are at work on the machine. */
    readonly maxRuns?: number;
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
  /** Stays the same when the host name changes. */
  readonly machine?: string;
  readonly pid: number;
  /** On Linux: the pid means something only to a process in the same namespace. */
  readonly pidNamespace?: string;
  /** Accepts connections for as long as the attempt lives. */
  readonly socket: string;
  /** Marks every process that the attempt starts. */
  readonly token: string;
}

/** How an attempt ended. Test `outcome` first: `completed` has `value`, and the others `reason`. */
export type Ending =
  | {
      /** The workflow returned. */
      readonly outcome: "completed";
      /** What the workflow returned. */
      readonly value?: Json;
    }
  | {
      /** The run only waits, or is held, and has no process. */
      readonly outcome: "parked";
      /** What the run waits for. */
      readonly reason: string;
      /** The stage that the run is in, if any. */
      readonly stage?: string;
      /** The `label` of the run's last wait. */
      readonly label?: string;
      /** When the run must be woken if no input comes first, in milliseconds since the epoch. */
      readonly wakeAt?: number;
      /** Why the run cannot go on, if it is held. */
      readonly held?: Hold;
    }
  | {
      /** The attempt ended before the workflow returned. You can continue the run. */
      readonly outcome: "failed" | "timed-out" | "stopped" | "cancelled" | "interrupted";
      /** Why the attempt ended. */
      readonly reason: string;
      /** The stage that the run was in, if any. */
      readonly stage?: string;
      /** The run has spent its budget. It goes on only if you continue it with a larger one. */
      readonly budgetSpent?: true;
    };

export interface StepError {
  readonly name: string;
  readonly message: string;
  readonly code?: string;
  /** The names of its class and of those that it extends, most specific first. */
  readonly classes?: readonly string[];
  /** Its own enumerable fields, as far as they are JSON. */
  readonly fields?: JsonObject;
  readonly cause?: StepError;
  /** Of an `AggregateError`. */
  readonly errors?: readonly StepError[];
  /** What was thrown, when that was not an `Error`. */
  readonly thrown?: { readonly value?: Json };
}

export interface RunEvent {
  readonly id: string;
  readonly name: string;
  /** As sent, before the workflow's schema parsed it. */
  readonly data: Json;
  /** `command`, `test`, or the run that emitted it. */
  readonly from: string;
  readonly at: number;
  /** It answers this item's request, so only a wait inside the item takes it. */
  readonly item?: string;
}

export interface Batch {
  /** From 1, across attempts. */
  readonly number: number;
  readonly events: readonly RunEvent[];
  /** The step of the timer that `select` handed over instead. */
  readonly timer?: string;
}

/** One branch of a `race` or `select`: an event's name, a time, or a turn that has ended. */
export type Contender =
  /** `branch` is the path of the branch that waits. */
  | { readonly key: string; readonly event: string; readonly branch?: string }
  /** Of two timers, the one with the lower `order` was set first. */
  | { readonly key: string; readonly time: number; readonly timer: string; readonly order?: number }
  | {
      readonly key: string;
      /** The id of its step. */
      readonly turn: string;
      readonly endedAt: number;
      /** The position of its end in the record. */
      readonly order: number;
      /** The ids of the events that came just before its end, in the same millisecond. */
      readonly after?: readonly string[];
    };

export interface Winner {
  readonly key: string;
  readonly at: number;
  readonly event?: RunEvent;
  /** The step of the turn that won. */
  readonly turn?: string;
}

/** The code waits for the event `{participant}:reply`. Waits that follow each other share one. */
export interface OpenRequest {
  /** `{attempt}.r{n}` */
  readonly id: string;
  readonly participant: string;
  readonly labels: JsonObject;
  /** From 1. It rises when `item`, `text` or `until` changes. */
  readonly revision: number;
  /** The path of the item of `wf.parallel` that waits, if it has posted to the participant itself. */
  readonly item?: string;
  /** Of the latest post to the participant; with `item`, of that item's. */
  readonly text?: string;
  /** When a timer or a deadline ends the current wait. */
  readonly until?: number;
}

export type RequestEnd =
  | {
      readonly kind: "answered";
      readonly text: string;
      readonly via: Via;
      readonly author?: string;
    }
  | { readonly kind: "expired"; readonly reason: ExpiryReason; readonly detail: string };

export type StageResult =
  | { readonly ok: true; readonly value?: Json; readonly summary?: string }
  | { readonly ok: false; readonly reason: string };

/** What an agent does when its provider reports a usage limit. */
export type OnLimit = "wait" | "fail";

export interface AgentRuntime {
  /** The alias or harness, as the workflow wrote it. Absent in format 1. */
  readonly name?: string;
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
  /** The workflow gave `maxMessages`. */
  readonly ownCap?: true;
  readonly timeoutMs?: number;
  /** The agent may ask with an assumption, and goes on with that after so long. */
  readonly assumeAfterMs?: number;
  /** The stage that it closes with. */
  readonly stage?: string;
  /** The key of the call that it closes with. */
  readonly child?: string;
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
  /** The holder's own id for it. */
  readonly messageId?: string;
}

export interface Asking {
  readonly options: readonly string[];
  /** It asks for a field that the answer `-` leaves empty. */
  readonly optional?: true;
  /** When it expires with the reason `timeout`. */
  readonly timeoutAt?: number;
  /** The earlier of `timeoutAt` and the deadline around the asker. */
  readonly until?: number;
  /** The call that a yes would permit. */
  readonly permission?: string;
  /** The MCP server that wants the answer. */
  readonly server?: string;
  /** What the asker goes on with at `assumeAt`, if nobody has answered. */
  readonly assume?: string;
  readonly assumeAt?: number;
  /** On the workflow's own question: the step that asks. */
  readonly task?: Pick<Task, "step" | "hash">;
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

export type Via = "terminal" | "command" | "test" | "web" | "mcp";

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

/** What goes with the prompt of a task that a rewind has given again. */
export interface TaskNotes {
  /** The operator's `--message`. */
  readonly note?: string;
  readonly overruled?: Overruled;
}

export interface Task extends TaskNotes {
  /** The step's identity. */
  readonly step: string;
  /** Of the prompt and the schema. */
  readonly hash: string;
  readonly prompt: string;
  readonly check?: CheckTerms;
  /** The `unchecked` result of the step's last operation, with which this one begins. */
  readonly unchecked?: { readonly value: Json };
}

export interface Cause {
  readonly message: { readonly from: string };
}

/** Why a harness turn was started, within its operation. `fix` follows a failed check. */
export type TurnKind = "first" | "resumed" | "nudge" | "reminder" | "sent-on" | "recovery" | "fix";

export interface TurnEnd {
  readonly ending: "completed" | "interrupted" | "blocked" | "timed-out" | "failed";
  readonly reason?: string;
  /** Whether the model got the prompt. If not, the messages in it stay unread. */
  readonly heard: boolean;
  /** The attempt was wound down in the middle of it, so a later one picks it up. */
  readonly cut?: true;
  /** For how much of it the attempt's process could not run, which is not working time. */
  readonly pausedMs?: number;
  /** The commands that its prompt taught, by name, each with a digest of how it is used. */
  readonly taught?: Readonly<Record<string, string>>;
  /** The harness compacted the conversation, which may have lost what was taught. */
  readonly compacted?: true;
  readonly usage: Usage;
  readonly session?: SessionRecord;
}

export type { ToolCall };

export type OperationOutcome =
  | { readonly kind: "answered"; readonly value: Json; readonly check?: PassedCheck }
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
