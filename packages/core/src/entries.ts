import type { AssumptionEntry, Overruled } from "./assumptions/assumption.ts";
import type { ToolCall } from "./values/agent-actions.ts";
import type { Json, JsonObject } from "./values/json.ts";
import type { Question } from "./values/question.ts";
import type { SandboxSpec } from "./values/sandbox.ts";
import type { Usage } from "./values/usage.ts";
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
  /**
   * An event or a schedule created the run, which now waits for its first attempt. `timeoutMs`
   * counts from that attempt's start.
   */
  | { type: "created"; launch: Launch; timeoutMs?: number }
  | ({
      type: "attempt-started";
      attempt: number;
      how?: "continue" | "redo" | "retry" | "wake";
      /** Absent from an attempt that was recorded in format 1. */
      format?: 2;
      /** The previous attempt ended in the same append, so that this attempt could rewind. */
      restarted?: true;
    } & AttemptStart)
  /**
   * The workers were asked for an attempt. `later` is absent for a first attempt or a plain wake.
   */
  | { type: "submitted"; launch: Launch; later?: AskedAttempt; deadline?: number }
  /** An attempt could not start, on `worker` if that is given. With `held`, the next try is at `wakeAt`. */
  | ({ type: "wake-failed"; wakeAt?: number } & WakeFailure)
  | { type: "cancel-requested" }
  /** The operator has left, and the attempt goes on as if it had been started with `--detach`. */
  | { type: "detached" }
  /** A wake has replayed the record with no mismatch, and goes on to new work. */
  | { type: "caught-up" }
  /** The run is held, and the reason differs from that of its last hold. */
  | ({ type: "held" } & Hold)
  /** The files of a held run's workflow have changed, so the run is due. */
  | { type: "files-changed" }
  | ({ type: "attempt-ended"; attempt: number } & AttemptEnd)
  | {
      type: "log";
      message: string;
      fields?: JsonObject;
      /** Present on a line that the workflow logged, so that a replay does not log it again. */
      step?: string;
      /**
       * Present on awf's own line about an event that a wait took but could not hand to the code.
       */
      skipped?: { readonly event: string; readonly why: string };
    }
  /** `within` is the path of the branch that entered the stage. */
  | { type: "stage-started"; stage: string; within?: string }
  | ({ type: "stage-ended"; stage: string } & SectionEnd)
  /**
   * The code of a `wf.call` begins. This is written in each attempt until the call has returned.
   * `child` is the call's qualified key, and `hash` is the hash of its args.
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
  /**
   * A `parallel` was called with a new or changed list of items. `code` is the hash of its
   * function.
   */
  | {
      type: "items-listed";
      step: string;
      items: readonly ListedItem[];
      /** The workflow passed the `key` option. */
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
   * The run adopts the current code. `renamed` maps the old id of each paired turn to its new id.
   * `pending` means that the upgrade still has added steps to run. Until then, attempts adopt the
   * changes that they find.
   */
  | { type: "upgraded"; renamed?: Readonly<Record<string, string>>; pending?: true }
  /**
   * A step keeps its result under changed code. `fingerprint` is its new fingerprint, and `moved`
   * means that it now comes at this place. `last` means that the record had nothing after the step.
   * With `as`, the step swaps ids with that other step.
   */
  | {
      type: "step-kept";
      step: string;
      fingerprint?: string;
      moved?: true;
      last?: true;
      as?: string;
    }
  /**
   * Format 1's rewind: the steps from `step` on are not replayed. `stale` says whether that applies
   * to all of them, or only to turns.
   */
  | { type: "diverged"; step: string; stale: "turns" | "all"; reason: string }
  | { type: "event"; event: RunEvent }
  /**
   * `receive` or `select` handed these events to the code. They are delivered again until they are
   * acknowledged.
   */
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
  /** Opens a request, or replaces its previous revision. */
  | ({ type: "request" } & OpenRequest)
  | ({ type: "request-ended"; end: RequestEnd } & Pick<
      OpenRequest,
      "id" | "participant" | "revision"
    >)
  | { type: "agent-opened"; agent: string; runtime: AgentRuntime }
  | ({ type: "session-changed" } & SessionChange)
  /**
   * The run moved to another machine without the agent's session. The next session is told what the
   * record holds.
   */
  | {
      type: "session-lost";
      agent: string;
      on: string;
      /** The run had not moved, and the operator chose to go on without the session. */
      deleted?: true;
      /** The agent is a fork, and the lost session belonged to this original agent. */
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
      /** Absent if no session could be opened. */
      session?: SessionRecord;
      /** The ids of the messages in its prompt. */
      carries: readonly string[];
      /** The key of the worktree that the agent works in. */
      worktree?: string;
    }
  /**
   * Messages were shown in the middle of a turn: by a refused `wfa result`, or because the operator
   * typed them.
   */
  | { type: "messages-shown"; agent: string; carries: readonly string[] }
  | { type: "tool-called"; agent: string; call: ToolCall }
  | { type: "result-accepted"; agent: string; value: Json }
  | ({ type: "turn-ended"; agent: string; turn: string } & TurnEnd)
  | {
      type: "operation-ended";
      agent: string;
      operation: string;
      outcome: OperationOutcome;
      /** The enclosing scope ended the operation, so the code never got this outcome. */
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
  /**
   * Retries the items with these keys, or else the failed items. If there are none, this acts like
   * a continue.
   */
  | { readonly how: "retry"; readonly items?: readonly string[]; readonly message?: string }
) & {
  /**
   * The ids of the steps that a preview found would be redone for changed code. They stop counting
   * at once, since a `concurrency` limit may keep this attempt from reaching them.
   */
  readonly changed?: readonly string[];
  /** Restore each worktree that the redone work used to where that work began. */
  readonly clean?: true;
};

export interface AttemptEnd {
  readonly ending: Ending;
  /** The next attempt starts in the same append, so the run is never without an attempt. */
  readonly restarted?: true;
  /**
   * The attempt's process was found dead. `aliveAt` is its last heartbeat, if the process that
   * noticed could see that.
   */
  readonly died?: { readonly aliveAt?: number };
  /** The steps, stages and items through which the attempt's fatal error passed. */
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
  /** The command that resumes the run. */
  readonly next: string;
  /** The harness's login command, if you must run it before `next`. */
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
  /** Stages, items and steps whose code runs again. The steps recorded inside them are replayed. */
  readonly reopened?: readonly string[];
  /** Steps that still count, though the code may now skip them. */
  readonly optional?: readonly string[];
  /**
   * Steps that may report a failure which is now being retried. Each is redone if its fingerprint
   * has changed.
   */
  readonly provisional?: readonly string[];
  /** Descriptions of the finished work among `steps`. */
  readonly finished?: readonly string[];
  /** The operator's message, for the first prompt of each of these items. */
  readonly note?: { readonly text: string; readonly items: readonly string[] };
  /** The worktrees to put back. Each is pending until a `restore-ended` entry names it. */
  readonly restores?: readonly Restore[];
  /** The ids of the assumptions whose dependent work this rewind undoes. */
  readonly undoes?: readonly string[];
  /** What to tell each redone turn whose assumption, among `undoes`, a person overruled. */
  readonly overruled?: readonly Overruled[];
  /** The agents whose work or files are undone with those assumptions. */
  readonly undoneAgents?: readonly string[];
  /** The id of the pending retry that this rewind carries out, or gives up. */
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
  /** The finished steps outside the failed items that the retry may repeat: these ids, or any. */
  readonly mayRepeat: readonly string[] | "any";
}

/** `slot` is the number in the item's id, which it keeps when the list is reordered. */
export interface ListedItem {
  readonly slot: number;
  readonly key?: string;
}

/** Why a stage, a call or an item did not return. */
export interface Failure {
  readonly error?: StepError;
  readonly timedOut?: true;
}

/** How a stage or a call ended. */
export interface SectionEnd extends Failure {
  readonly result: StageResult;
  /**
   * The enclosing scope ended the section. The section has not failed, and may go on in a later
   * attempt.
   */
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
  /**
   * The run root where the run was last seen. A different one means that the project was copied or
   * renamed.
   */
  readonly runRoot?: string;
  /**
   * The absolute folder for the run's new worktrees, if the configuration names no
   * `worktrees.root`.
   */
  readonly worktreeRoot?: string;
  /** The project had a configuration file, so a wake does not go on without one. */
  readonly configured?: true;
  /** As given, before the workflow's schema parsed them. */
  readonly args: Json;
  /** The workflow's `meta.version`. */
  readonly version?: string;
  /** The file of scripts that played the agents, when the run is a rehearsal. */
  readonly rehearse?: string;
  readonly park?: boolean;
  /**
   * The run is in the background: the service keeps its variables, and its agents wait for usage
   * limits to reset.
   */
  readonly detached?: true;
  /** Workers run the attempts. `worker` ran the latest attempt. */
  readonly remote?: { readonly worker?: string };
  /** The JSON Schema of each event that the workflow declares. */
  readonly events?: Readonly<Record<string, Json>>;
  readonly budget?: { readonly tokens: number } | { readonly usd: number };
  readonly maxAgents?: number;
  /** The default for agents that set no `onLimit`. */
  readonly onLimit?: OnLimit;
  /** The default for agents whose runtime names no placement. */
  readonly placement?: "headless" | "tui";
  readonly keepPanes?: "never" | "on-failure" | "always";
  /** The session that typed `awf run --here`. */
  readonly caller?: CallingPane;
  /** The sandbox for every agent, as it was read from `file`. */
  readonly sandbox?: { readonly file: string; readonly spec: SandboxSpec };
  /** What awf needs to start a later attempt unattended. */
  readonly waking?: {
    readonly node: string;
    readonly awf: string;
    readonly path: string;
    /** Names only: no value is ever stored. */
    readonly variables: readonly string[];
    /** The run is woken only while the machine has fewer woken attempts at work than this. */
    readonly maxRuns?: number;
  };
}

/** A tmux pane that is not awf's own. */
export interface CallingPane {
  readonly socket: string;
  /** tmux's id for the pane, such as `%3`. */
  readonly pane: string;
  /**
   * Identifies the program that was in the pane's foreground. No other program there may be sent
   * text.
   */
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
  /** The names of the error's class and its base classes, most specific first. */
  readonly classes?: readonly string[];
  /** The error's own enumerable fields, as far as they are JSON. */
  readonly fields?: JsonObject;
  readonly cause?: StepError;
  /** The errors inside an `AggregateError`. */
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
  /** The event answers this item's request, so only a wait inside the item takes the event. */
  readonly item?: string;
}

export interface Batch {
  /** Counts from 1, across attempts. */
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
      /** The position of the turn's end in the record. */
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

/**
 * A request: the code waits for the event `{participant}:reply`. Consecutive waits share one
 * request.
 */
export interface OpenRequest {
  /** `{attempt}.r{n}` */
  readonly id: string;
  readonly participant: string;
  readonly labels: JsonObject;
  /** Counts from 1, and rises when `item`, `text` or `until` changes. */
  readonly revision: number;
  /** The path of the item of `wf.parallel` that waits, if it has posted to the participant itself. */
  readonly item?: string;
  /** The text of the latest post to the participant. With `item`, only that item's posts count. */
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
  /**
   * Whether a new process can resume the agent's session. An agent needs this to wait for a reply.
   */
  readonly resumes: boolean;
  /** Whether a line that the operator types can reach the agent in the middle of a turn. */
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
  /** The agent may ask with an assumption, and goes on with the assumption after this delay. */
  readonly assumeAfterMs?: number;
  /** The route closes when this stage ends. */
  readonly stage?: string;
  /** The route closes when the call with this key ends. */
  readonly child?: string;
  /** awf opened the route for an own question, so a grant by the workflow replaces it. */
  readonly implicit?: true;
  /** The participant at either end, if there is one. */
  readonly participant?: { readonly key: string; readonly labels: JsonObject };
}

export interface Envelope {
  /** `{attempt}.{n}` */
  readonly id: string;
  readonly from: string;
  readonly to: string;
  /** The participant at either end, if there is one. */
  readonly participant?: string;
}

export interface Message extends Envelope {
  readonly text: string;
  /** Present on a question. */
  readonly asks?: Asking;
  /** The id of the question that this message answers. */
  readonly answers?: string;
  /** How a holder sent the message. */
  readonly via?: Via;
  readonly author?: string;
  /** The holder's own id for the message. */
  readonly messageId?: string;
}

export interface Asking {
  readonly options: readonly string[];
  /** The question asks for an optional field, which the answer `-` leaves empty. */
  readonly optional?: true;
  /** When the question expires with the reason `timeout`. */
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

/**
 * An own question: one that an agent's harness or the workflow puts to the user, and not over a
 * route. Unlike a question to a participant, it ends at once if nobody is there to answer.
 */
export interface OwnQuestion extends Question {
  /** `{attempt}.q{n}` */
  readonly id: string;
  /** An agent's key, or `awf` for the workflow's own. */
  readonly from: string;
  /**
   * The question asks for a permission. The answer goes to the harness, and the agent does not read
   * it.
   */
  readonly permission?: true;
}

export type OwnQuestionEnd =
  | { readonly kind: "answered"; readonly text: string }
  | { readonly kind: "nobody" }
  /** The asker ended before an answer came. */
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

/** Additions to the prompt of a task that is being redone after a rewind. */
export interface TaskNotes {
  /** The operator's `--message`. */
  readonly note?: string;
  readonly overruled?: Overruled;
}

export interface Task extends TaskNotes {
  /** The step's identity. */
  readonly step: string;
  /** The hash of the prompt and the schema. */
  readonly hash: string;
  readonly prompt: string;
  readonly check?: CheckTerms;
  /**
   * The `unchecked` result of the step's previous operation. This operation starts with that
   * result.
   */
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
  /** The attempt stopped in the middle of the turn, so a later attempt resumes the work. */
  readonly cut?: true;
  /**
   * For how long during the turn the attempt's process could not run. This does not count as
   * working time.
   */
  readonly pausedMs?: number;
  /** The commands that the turn's prompt explained, by name, each with a hash of its usage. */
  readonly taught?: Readonly<Record<string, string>>;
  /** The harness compacted the conversation, which may have lost those explanations. */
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
