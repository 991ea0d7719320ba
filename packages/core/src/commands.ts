import type {
  AgentRuntime,
  AttemptStart,
  Ending,
  ExpiryReason,
  OperationOutcome,
  OperationStart,
  OwnQuestion,
  OwnQuestionEnd,
  SessionChange,
  SessionRecord,
  StageResult,
  ToolCall,
  TurnEnd,
  TurnKind,
  Via,
} from "./entries.ts";
import type { Json, JsonObject } from "./json.ts";

export type Command = OutsideCommand | (AttemptCommand & { readonly attempt: number });

export type CommandOf<Type extends Command["type"]> = Extract<
  OutsideCommand | AttemptCommand,
  { readonly type: Type }
>;

/** What any process may ask. */
export type OutsideCommand = Readonly<
  | ({ type: "start-attempt" } & AttemptStart)
  /** The process of attempt `of` was found dead. */
  | { type: "mark-interrupted"; of: number }
  | { type: "cancel" }
  | { type: "expire-due" }
  | ({ type: "holder-send" } & HolderMessage)
  | ({ type: "holder-reply"; to?: string } & HolderMessage)
>;

export interface HolderMessage {
  readonly agent: string;
  /** The participant, when the run has more than one. */
  readonly as?: string;
  readonly text: string;
  readonly via: Via;
  readonly author?: string;
}

/** What only the live attempt may ask, for the workflow's code or for its agents. */
export type AttemptCommand = Readonly<
  | { type: "end-attempt"; ending: Ending }
  | { type: "log"; message: string; fields?: JsonObject }
  | { type: "start-stage"; stage: string }
  | { type: "end-stage"; stage: string; result: StageResult }
  | { type: "end-step"; step: string; value?: Json }
  | { type: "open-agent"; agent: string; runtime: AgentRuntime }
  | ({ type: "change-session" } & SessionChange)
  | { type: "schedule-retry"; agent: string; retryAt: number; reason: string }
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
      stage?: string;
    }
  | ({ type: "start-operation"; agent: string } & Omit<OperationStart, "cause">)
  | { type: "start-turn"; agent: string; kind: TurnKind; session?: SessionRecord }
  | ({ type: "end-turn"; agent: string } & TurnEnd)
  /** The agent was reminded of these questions, and still has not replied. */
  | { type: "give-up-replies"; agent: string }
  | {
      type: "end-operation";
      agent: string;
      outcome: OperationOutcome;
      /** Given when the scope around it ended, which ends its questions to participants too. */
      withdraw?: ExpiryReason;
    }
  | ({ type: "ask" } & Omit<OwnQuestion, "id">)
  | { type: "end-ask"; id: string; end: OwnQuestionEnd }
  /** An own question, of an agent or of `awf`, that goes to a participant. */
  | {
      type: "ask-participant";
      from: string;
      participant: string;
      text: string;
      asks: AskingRequest;
    }
  | { type: "withdraw"; question: string; reason: ExpiryReason; detail: string }
  | { type: "word"; agent: string; text: string }
  /** The turn under way has been given these messages from the user. */
  | ({ type: "show"; carries: readonly string[] } & InTurn)
  | { type: "end-tool-call"; agent: string; call: ToolCall }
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
  /** The asker's own limit; the route may have an earlier one. */
  readonly timeoutAt?: number;
  /** Of the scope that asks. The question closes there only if that scope is still waiting for it. */
  readonly deadline?: number;
  readonly permission?: string;
}

export interface AgentMessage extends InTurn {
  readonly peer: string;
  readonly text: string;
  readonly asks?: AskingRequest;
}
