import type { AssumedAt } from "./assumptions/assumption.ts";
import type {
  AgentRuntime,
  AskedAttempt,
  Asking,
  AttemptEnd,
  AttemptStart,
  Contender,
  Ending,
  EntryBody,
  ExpiryReason,
  Launch,
  OperationOutcome,
  OperationStart,
  OwnQuestion,
  OwnQuestionEnd,
  RetryRequest,
  Rewind,
  RunEvent,
  SectionEnd,
  SessionRecord,
  TurnEnd,
  TurnKind,
  Via,
  WakeFailure,
} from "./entries.ts";
import type { Json, JsonObject } from "./values/json.ts";
import type { CheckpointEntry } from "./workspace/checkpoints.ts";
import type { CheckEnd, CheckTerms } from "./workspace/checks.ts";
import type { CommandEntry } from "./workspace/commands.ts";
import type { LandingEntry } from "./workspace/landings.ts";
import type { WorktreeEntry } from "./workspace/worktrees.ts";

export type Command = OutsideCommand | (AttemptCommand & { readonly attempt: number });

export type CommandOf<Type extends Command["type"]> = Extract<
  OutsideCommand | AttemptCommand,
  { readonly type: Type }
>;

/** The commands that any process may submit. */
export type OutsideCommand = Readonly<
  | ({ type: "start-attempt"; later?: LaterAttempt; plan?: AttemptPlan } & AttemptStart)
  /** `changes` were computed from the record as attempt `of` left it. */
  | { type: "upgrade"; of: number; changes: readonly Adoption[] }
  /** Attempt `of` was held, and the workflow's files have changed since. */
  | { type: "files-changed"; of: number }
  /** Makes a run that is due, and whose first attempt is a wake. */
  | { type: "create"; launch: Launch; timeoutMs?: number }
  | { type: "submit"; launch: Launch; later?: LaterAttempt; deadline?: number }
  /** `launch` creates the run if there is none. Check the data against its schema first. */
  | { type: "emit"; event: Omit<RunEvent, "at">; launch?: Launch; via?: Via }
  /** The attempt after `of` could not start. */
  | ({ type: "fail-wake"; of: number } & WakeFailure)
  /** The process of attempt `of` was found dead. `files` are kept if that holds the run. */
  | ({ type: "mark-interrupted"; of: number; aliveAt?: number } & Pick<AttemptEnd, "files">)
  | { type: "cancel" }
  /**
   * Refused unless an attempt is live, and the record is still at the `position` where the retry
   * was planned.
   */
  | ({ type: "request-retry"; position: number } & RetryRequest)
  | { type: "expire-due" }
  | ({ type: "holder-send"; messageId?: string } & HolderMessage)
  /**
   * If `agent` is a participant's key, this answers the request to that participant. With
   * `confirm`, the answer is the question's assumption, and `text` is ignored.
   */
  | ({ type: "holder-reply"; to?: string; confirm?: true } & HolderMessage)
>;

/** The rewind that the engine planned from the steps, as attempt `after` left them. */
export interface AttemptPlan {
  readonly after: number;
  readonly rewind?: Rewind;
}

/** The entries that make a run's record match changed code. */
export type Adoption = Extract<
  EntryBody,
  { type: "upgraded" | "rewound" | "step-kept" | "items-listed" }
>;

export type LaterAttempt =
  | AskedAttempt
  /**
   * Refused unless the run is due, and `after` is still its latest attempt. With `early`, a held run
   * need not be due. With `restart`, attempt `after` is live, and ends in the same append.
   */
  | {
      readonly how: "wake";
      readonly after: number;
      readonly early?: true;
      /** `continued`: the operator asked for attempt `after` with `--continue`. */
      readonly restart?: { readonly ending: Ending; readonly continued: boolean };
    };

/** Facts that only the engine can know, and that no rule could refuse. */
export type Fact = Extract<
  EntryBody,
  {
    type:
      | "log"
      | "stage-started"
      | "call-started"
      | "step-ended"
      | "wait-started"
      | "item-started"
      | "item-ended"
      | "caught-up"
      | "detached"
      | Adoption["type"]
      | "diverged"
      | "timer-set"
      | "timer-cancelled"
      | "session-changed"
      | "session-lost"
      | "retry-scheduled"
      | "limit-reached"
      | "limit-awaited"
      | "handed-over"
      | "tool-called"
      | CheckpointEntry["type"]
      | CommandEntry["type"]
      | LandingEntry["type"]
      | WorktreeEntry["type"];
  }
>;

export interface HolderMessage {
  readonly agent: string;
  /** The participant, when the run has more than one. */
  readonly as?: string;
  readonly text: string;
  readonly via: Via;
  readonly author?: string;
}

/**
 * The commands that only the live attempt may submit, for the workflow's code or for its agents.
 */
export type AttemptCommand = Readonly<
  | Fact
  /**
   * With `position`, refused if anything has been recorded since, so that new input prevents
   * parking.
   */
  | ({ type: "end-attempt"; position?: number } & AttemptEnd)
  /**
   * Ends the work that an earlier attempt left open for this agent, or for `awf`, and that the code
   * has not claimed.
   */
  | { type: "abandon"; agent: string; questions: readonly string[]; inbox: boolean }
  /** `cancels` has the steps of the turns that stop unless they win. */
  | { type: "race"; step: string; contenders: readonly Contender[]; cancels?: readonly string[] }
  /**
   * Opens a batch with the first contender that is ready. With no contenders, the batch has every
   * event in the mailbox.
   */
  | { type: "open-batch"; contenders?: readonly Contender[] }
  | { type: "acknowledge" }
  | { type: "post"; step: string; participant: string; text: string }
  /** The code waits for this participant's reply. The command is idempotent. */
  | { type: "request"; participant: string; until?: number; item?: string }
  | { type: "withdraw-request"; participant: string }
  | ({ type: "end-stage"; stage: string } & SectionEnd)
  /** Closes the agents and routes of a child that has returned. Refused while they are in use. */
  | { type: "close-child"; child: string }
  | ({ type: "end-call"; step: string; child: string } & SectionEnd)
  | { type: "open-agent"; agent: string; runtime: AgentRuntime }
  | { type: "close-agent"; agent: string; reason: string }
  | { type: "connect"; participant: string; labels: JsonObject }
  | { type: "release"; participant: string; reason: string }
  | {
      type: "allow";
      from: string;
      to: string;
      both: boolean;
      purpose: string;
      maxMessages?: number;
      timeoutMs?: number;
      assumeAfterMs?: number;
      stage?: string;
      child?: string;
      step: string;
      /**
       * Whether an open route between the two comes from an earlier attempt, and so may be
       * replaced.
       */
      replaces: boolean;
    }
  | ({ type: "start-operation"; agent: string } & Omit<OperationStart, "cause">)
  | {
      type: "start-turn";
      agent: string;
      kind: TurnKind;
      session?: SessionRecord;
      worktree?: string;
    }
  | ({ type: "end-turn"; agent: string } & TurnEnd)
  | { type: "change-check"; agent: string; terms?: CheckTerms }
  | { type: "start-check"; agent: string; tree?: string }
  | ({ type: "end-check"; agent: string } & CheckEnd)
  /** The agent was reminded of these questions, and still has not replied. */
  | { type: "give-up-replies"; agent: string }
  | {
      type: "end-operation";
      agent: string;
      outcome: OperationOutcome;
      /**
       * Present if the scope around the operation ended. Its questions to participants then expire
       * too.
       */
      withdraw?: ExpiryReason;
      withScope?: true;
      /**
       * The operation's item is being rewound. The assumed questions stay open for the rewind to
       * end.
       */
      keepsAssumed?: true;
    }
  /** A rewind inside the attempt, once the items' code and the turns of these `agents` have stopped. */
  | { type: "rewind-items"; rewind: Rewind; agents: readonly string[] }
  | ({ type: "ask" } & Omit<OwnQuestion, "id">)
  | { type: "end-ask"; id: string; end: OwnQuestionEnd }
  /** Sends an own question, from an agent or from `awf`, to a participant. */
  | {
      type: "ask-participant";
      from: string;
      participant: string;
      text: string;
      asks: AskingRequest;
    }
  | { type: "withdraw"; question: string; reason: ExpiryReason; detail: string }
  /** The question's delay has passed, and the files are saved. */
  | ({ type: "assume"; agent: string; question: string } & AssumedAt)
  | { type: "word"; agent: string; text: string }
  /** The turn under way has been given these messages from the user. */
  | ({ type: "show"; carries: readonly string[] } & InTurn)
  | ({ type: "result"; value: Json } & InTurn)
  | ({ type: "send" } & AgentMessage)
  | ({ type: "reply" } & AgentMessage)
>;

export interface InTurn {
  readonly agent: string;
  readonly turn: string | null;
}

export interface AskingRequest {
  readonly options: readonly string[];
  readonly optional?: true;
  /** The asker's own limit; the route may have an earlier one. */
  readonly timeoutAt?: number;
  /**
   * The deadline of the scope that asks. The question closes then only if that scope is still
   * waiting for it.
   */
  readonly deadline?: number;
  readonly permission?: string;
  readonly server?: string;
  readonly assume?: string;
  readonly task?: Asking["task"];
}

export interface AgentMessage extends InTurn {
  readonly peer: string;
  readonly text: string;
  readonly asks?: AskingRequest;
}
