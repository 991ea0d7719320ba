import type { Assumption } from "./assumptions/assumption.ts";
import type {
  AgentRuntime,
  AskedAttempt,
  Asking,
  AttemptEnd,
  AttemptStart,
  Batch,
  Ending,
  Envelope,
  ExpiryReason,
  Grant,
  Hold,
  Message,
  OpenRequest,
  OperationStart,
  OwnQuestion,
  RequestEnd,
  RetryRequest,
  RunEvent,
  SessionRecord,
  ToolCall,
  Via,
} from "./entries.ts";
import type { Sent } from "./values/agent-actions.ts";
import { GrowingSet } from "./values/growing-set.ts";
import type { Json, JsonObject } from "./values/json.ts";
import { NO_USAGE, type Usage } from "./values/usage.ts";
import type { CheckState } from "./workspace/checks.ts";
import type { ConfinedFolder, UnfinishedWorktree, WorktreeState } from "./workspace/worktrees.ts";

export type { Sent };

/**
 * What the rules need to know about a run. History stays in the entries, so the state stays small.
 */
export interface RunState {
  readonly ref: string;
  /** How many entries have been applied. */
  readonly position: number;
  readonly createdAt: number;
  readonly updatedAt: number;
  /** The number of the latest attempt, or 0 before the first. */
  readonly attempt: number;
  readonly start?: AttemptStart & { readonly asked?: AskedAttempt; readonly timeoutMs?: number };
  /** Absent while the attempt runs. */
  readonly ending?: Ending;
  readonly cancelRequested: boolean;
  /** How many messages this attempt has numbered. */
  readonly messages: number;
  /** How many own questions and lines from the operator this attempt has numbered. */
  readonly ownQuestionCount: number;
  /** @deprecated Renamed to `ownQuestionCount`. */
  readonly asides: number;
  /** The workflow's own stage that is under way. A child's is in `calls`. */
  readonly stage?: string;
  /** The calls under way, by qualified key, each with its current stage. */
  readonly calls?: ReadonlyMap<string, { readonly stage?: string }>;
  readonly usage: Usage;
  /** The sum of the costs that harnesses reported. Some harnesses report none. */
  readonly knownCostUsd: number;
  readonly posts: number;
  /** How many requests this attempt has numbered. */
  readonly requestCount: number;
  /** Whether input has come since the attempt ended. */
  readonly hasNewInput: boolean;
  /** Some of the new input is a person's answer or message. */
  readonly answered?: true;
  /** @deprecated Renamed to `hasNewInput`. */
  readonly stirred: boolean;
  /** How many wakes in a row have crashed or failed to start. */
  readonly failedWakes: number;
  readonly woken: boolean;
  /** The workers that could not start the attempt that is due, and when the first of them failed. */
  readonly failedOn?: { readonly workers: readonly string[]; readonly since: number };
  /** The hold on which the latest tries ended, and how many tries in a row ended on it. */
  readonly lastHold?: Pick<AttemptEnd, "files"> &
    Pick<Hold, "code" | "why"> & {
      readonly tries: number;
      /** The worker that stamped `files`. */
      readonly worker?: string;
    };
  /** While an upgrade has added steps to run: the last attempt before it. */
  readonly upgradingAfter?: number;
  /** The stages that have been started, in any attempt. */
  readonly stages: GrowingSet;
  /** The event that created the run. */
  readonly startedBy?: RunEvent;
  /** The events that no wait has taken, oldest first. */
  readonly mailbox: readonly RunEvent[];
  readonly eventIds: GrowingSet;
  /** The ids that holders have given their messages. */
  readonly messageIds: GrowingSet;
  readonly batches: number;
  /** The batch that was handed to the code, and is not yet acknowledged. */
  readonly batch?: Batch;
  readonly agents: ReadonlyMap<string, AgentState>;
  /** The latest usage limit that an agent has reached on each login. */
  readonly limits: ReadonlyMap<string, { readonly until: number; readonly reason: string }>;
  readonly participants: ReadonlyMap<string, ParticipantState>;
  /** The latest route of each pair, open or closed, by `routeKey`. */
  readonly routes: ReadonlyMap<string, Route>;
  /** The open questions, oldest first. */
  readonly questions: ReadonlyMap<string, OpenQuestion>;
  /** Oldest first. Absent when there are none. */
  readonly assumptions?: readonly Assumption[];
  /** The retries that no `rewound` entry has settled, oldest first. Absent when there are none. */
  readonly retries?: readonly PendingRetry[];
  /** The open requests, by participant. */
  readonly requests: ReadonlyMap<string, OpenRequest>;
  /**
   * The latest post to each participant from each item of `wf.parallel` that has not yet succeeded.
   */
  readonly itemPosts?: readonly ItemPost[];
  /** The open own questions, oldest first. */
  readonly asked: ReadonlyMap<string, OwnQuestion>;
  /** The finished worktrees, by key. */
  readonly worktrees: ReadonlyMap<string, WorktreeState>;
  /** The worktrees that are still being made or remade, by key. */
  readonly unfinishedWorktrees: ReadonlyMap<string, UnfinishedWorktree>;
  /** awf 0.0.0 ran one of the attempts, and so may have made worktrees that have no entry. */
  readonly beganInFormat1?: true;
  /** awf 0.0.0 ran the latest attempt, and cannot read a later format's entries. */
  readonly inFormat1?: true;
  /** The confined folders, by `folder`. */
  readonly confined: ReadonlyMap<string, ConfinedFolder>;
  /** The items of `wf.parallel` that threw and have not been redone, in the order that they ended. */
  readonly failedItems?: readonly FailedItem[];
}

export interface PendingRetry extends RetryRequest {
  /** The position of its entry, counted from 1. */
  readonly id: number;
}

export interface ItemPost {
  /** The item's path. */
  readonly item: string;
  readonly participant: string;
  readonly text: string;
}

export interface FailedItem {
  /** The id of the item's step. */
  readonly branch: string;
  readonly key?: string;
  readonly error: string;
}

export interface AgentState {
  readonly key: string;
  readonly runtime: AgentRuntime;
  /** Why the agent was closed. */
  readonly stopped?: string;
  readonly session?: SessionRecord;
  /** Whether the model has had a prompt, so that the session holds something. */
  readonly heard: boolean;
  /**
   * Whether the agent has had its instructions. A fork has a conversation before it has
   * instructions.
   */
  readonly instructed: boolean;
  /**
   * The commands that the conversation has explained, as on `TurnEnd`. Absent when the conversation
   * may lack even the instructions: in a new session, in a fork, or after a compaction.
   */
  readonly taught?: Readonly<Record<string, string>>;
  /**
   * The agent's last session was deleted, or was left on another machine or with a previous
   * runtime.
   */
  readonly sessionLost?: boolean;
  readonly operations: number;
  /** How many of the operations were an `agent.run`. */
  readonly tasks: number;
  readonly turns: number;
  readonly operation?: OperationState;
  /** The id of the harness turn under way. */
  readonly turn?: string;
  /** The key of the worktree of its latest turn. */
  readonly worktree?: string;
  /**
   * Work in the agent's worktree was undone with an assumption, and the agent has not been told
   * yet.
   */
  readonly undone?: true;
  /** Messages not yet delivered, oldest first. */
  readonly inbox: readonly Letter[];
  readonly waits: readonly Wait[];
  /**
   * The tool calls that a participant has permitted. They last until the end of the operation that
   * delivers the permission.
   */
  readonly permitted: readonly string[];
}

export interface OperationState extends OperationStart {
  readonly id: string;
  /** How many of the operation's turns reached the model. */
  readonly turns: number;
  readonly nudged: boolean;
  readonly result?: { readonly value: Json };
  /** How many times a hook has made the agent continue. */
  readonly sentOn: number;
  /**
   * The result from before a hook made the agent continue. It stands unless a new result is handed
   * back.
   */
  readonly earlierResult?: { readonly value: Json };
  /**
   * With a check, neither result stands until the check has passed. A failed check withdraws both.
   */
  readonly check?: CheckState;
  readonly toolCalls: readonly ToolCall[];
  readonly startedAt: number;
  /** The time spent in the turns that have ended. */
  readonly workedMs: number;
  readonly turnStartedAt: number;
  /** The last turn was cut short, so the session may be ahead of the record. */
  readonly cut: boolean;
  /** How many usage limits the operation has reached since a turn last got through to the model. */
  readonly limitsInARow?: number;
  /** The operation waits for a usage limit of these runtimes to end. */
  readonly limitWait?: { readonly runtimes: readonly string[]; readonly until: number };
  /** What the agent has sent and asked in this operation, in order. */
  readonly sent: readonly Sent[];
  /** The messages that were delivered in this operation, in order. */
  readonly received: readonly Letter[];
  readonly usage: Usage;
}

export interface Letter extends Message {
  readonly purpose: string;
  /** On an answer from the user: the own question that it answers. */
  readonly about?: string;
  /** On a peer's reply: the text of the question. */
  readonly question?: string;
  /**
   * The ids of the unconfirmed assumptions that the message rests on. An answer has those of its
   * question.
   */
  readonly restsOn?: readonly string[];
  /** On a reply that grants a permission. */
  readonly permits?: true;
  /** The message was in a turn that was cut short, so the agent may have seen it. */
  readonly repeat?: true;
  /** The sender was told that the message is undelivered, and kept for later. */
  readonly kept?: true;
  /**
   * - `queued`: unread, and may start a turn.
   * - `shown`: in the turn under way.
   * - `held`: its turn failed before the model received it. The message goes with the next turn but
   *   starts none, or a broken harness would be retried for ever.
   */
  readonly state: "queued" | "shown" | "held";
}

/** A question that the agent asked, and after which its operation goes on. */
export interface Wait {
  readonly question: string;
  readonly peer: string;
  readonly end?: QuestionEnd;
  /**
   * The assumption that the agent goes on with. The question stays open, but the agent no longer
   * waits.
   */
  readonly assumed?: string;
  /** Whether the turn under way was told of the end, or of `assumed`. */
  readonly shown: boolean;
  /** The question was asked before the agent's latest turn began. */
  readonly carriedOver?: true;
}

export type QuestionEnd =
  | {
      readonly kind: "answered";
      readonly text: string;
      readonly by: string;
      readonly via?: Via;
      readonly author?: string;
    }
  | { readonly kind: "expired"; readonly reason: ExpiryReason; readonly detail: string };

export interface ParticipantState {
  readonly key: string;
  readonly labels: JsonObject;
  readonly released: boolean;
  /** The text of the latest post to the participant. */
  readonly lastPost?: string;
  /** The latest request that has ended, so that a late reply can be told what happened. */
  readonly lastRequest?: { readonly id: string; readonly end: RequestEnd };
}

export interface Route {
  readonly grant: Grant;
  /** Why the route closed. */
  readonly closed?: string;
  readonly used: number;
  /** The route's ended questions, oldest first, so that a late reply can be told what happened. */
  readonly ended: readonly EndedQuestion[];
}

export interface EndedQuestion {
  readonly id: string;
  readonly from: string;
  readonly end: QuestionEnd;
}

export interface OpenQuestion extends Envelope, Asking {
  readonly text: string;
  /** Whether the receiving agent has seen the question, and so owes a reply. */
  readonly read: boolean;
  readonly reminded: boolean;
  /** The asker has gone on with `assume`, so the answer starts no turn. */
  readonly assumed?: true;
  /** The ids of the assumptions that were unconfirmed for the asker. */
  readonly restsOn?: readonly string[];
}

export function initialState(ref: string): RunState {
  return withFormerNames({
    ref,
    position: 0,
    createdAt: 0,
    updatedAt: 0,
    attempt: 0,
    cancelRequested: false,
    messages: 0,
    ownQuestionCount: 0,
    usage: NO_USAGE,
    knownCostUsd: 0,
    posts: 0,
    requestCount: 0,
    hasNewInput: false,
    failedWakes: 0,
    woken: false,
    stages: new GrowingSet(),
    mailbox: [],
    eventIds: new GrowingSet(),
    messageIds: new GrowingSet(),
    batches: 0,
    agents: new Map(),
    limits: new Map(),
    participants: new Map(),
    routes: new Map(),
    questions: new Map(),
    requests: new Map(),
    asked: new Map(),
    worktrees: new Map(),
    unfinishedWorktrees: new Map(),
    confined: new Map(),
  });
}

/**
 * Sets the deprecated fields. This mutates `fresh` to save a copy, since it runs for each entry.
 */
export function withFormerNames(fresh: Omit<RunState, "asides" | "stirred">): RunState {
  return Object.assign(fresh, { asides: fresh.ownQuestionCount, stirred: fresh.hasNewInput });
}

/** The same for either order of the two ends. */
export function routeKey(a: string, b: string): string {
  return a < b ? `${a} ${b}` : `${b} ${a}`;
}
