import type { Assumption } from "./assumptions/assumption.ts";
import type { Sent } from "./calls.ts";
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
import { GrowingSet } from "./growing-set.ts";
import type { Json, JsonObject } from "./json.ts";
import { NO_USAGE, type Usage } from "./usage.ts";
import type { CheckState } from "./workspace/checks.ts";
import type { ConfinedFolder, UnfinishedWorktree, WorktreeState } from "./workspace/worktrees.ts";

export type { Sent };

/** What the rules need to know of a run. History stays in the entries, so this stays small. */
export interface RunState {
  readonly ref: string;
  /** How many entries it has taken in. */
  readonly position: number;
  readonly createdAt: number;
  readonly updatedAt: number;
  /** 0 before the first. */
  readonly attempt: number;
  readonly start?: AttemptStart & { readonly asked?: AskedAttempt; readonly timeoutMs?: number };
  /** Absent while the attempt runs. */
  readonly ending?: Ending;
  readonly cancelRequested: boolean;
  /** How many messages this attempt has numbered. */
  readonly messages: number;
  /** How many own questions and words it has numbered. */
  readonly ownQuestionCount: number;
  /** @deprecated Renamed to `ownQuestionCount`. */
  readonly asides: number;
  /** The workflow's own stage that is under way. A child's is in `calls`. */
  readonly stage?: string;
  /** The calls under way, by qualified key, each with its stage that is under way. */
  readonly calls?: ReadonlyMap<string, { readonly stage?: string }>;
  readonly usage: Usage;
  /** The sum of the costs that harnesses reported, though others may have reported none. */
  readonly knownCostUsd: number;
  readonly posts: number;
  /** How many requests this attempt has numbered. */
  readonly requestCount: number;
  /** Whether input has come since the attempt ended. */
  readonly hasNewInput: boolean;
  /** Some of that input is a person's answer or message. */
  readonly answered?: true;
  /** @deprecated Renamed to `hasNewInput`. */
  readonly stirred: boolean;
  /** How many wakes in a row have crashed or failed to start. */
  readonly failedWakes: number;
  readonly woken: boolean;
  /** The workers that could not start the attempt that is due, and when the first of them failed. */
  readonly failedOn?: { readonly workers: readonly string[]; readonly since: number };
  /** The hold that the latest tries have ended on, and how many in a row have. */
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
  /** Handed to the code, and not yet acknowledged. */
  readonly batch?: Batch;
  readonly agents: ReadonlyMap<string, AgentState>;
  /** By login: the latest usage limit that an agent has met there. */
  readonly limits: ReadonlyMap<string, { readonly until: number; readonly reason: string }>;
  readonly participants: ReadonlyMap<string, ParticipantState>;
  /** The latest route of each pair, open or closed, by `routeKey`. */
  readonly routes: ReadonlyMap<string, Route>;
  /** The open ones, oldest first. */
  readonly questions: ReadonlyMap<string, OpenQuestion>;
  /** Oldest first. Absent when there are none. */
  readonly assumptions?: readonly Assumption[];
  /** Those that no `rewound` entry has settled, oldest first. Absent when there are none. */
  readonly retries?: readonly PendingRetry[];
  /** The open ones, by participant. */
  readonly requests: ReadonlyMap<string, OpenRequest>;
  /** The latest post to each participant from each item of `wf.parallel` that has yet to end well. */
  readonly itemPosts?: readonly ItemPost[];
  /** The own questions that are up, oldest first. */
  readonly asked: ReadonlyMap<string, OwnQuestion>;
  /** Those that are whole, by key. */
  readonly worktrees: ReadonlyMap<string, WorktreeState>;
  /** Those that were begun, or are being restored, by key. */
  readonly unfinishedWorktrees: ReadonlyMap<string, UnfinishedWorktree>;
  /** awf 0.0.0 ran an attempt of it, and so may have made worktrees that have no entry. */
  readonly beganInFormat1?: true;
  /** awf 0.0.0 ran the latest attempt, and cannot read a later format's entries. */
  readonly inFormat1?: true;
  /** By folder. */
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
  /** Its step's id. */
  readonly branch: string;
  readonly key?: string;
  readonly error: string;
}

export interface AgentState {
  readonly key: string;
  readonly runtime: AgentRuntime;
  /** Why it was closed. */
  readonly stopped?: string;
  readonly session?: SessionRecord;
  /** Whether the model has had a prompt, so that the session holds something. */
  readonly heard: boolean;
  /** Whether it has had its instructions. A fork has a conversation before it has those. */
  readonly instructed: boolean;
  /**
   * The commands that its conversation holds, as on `TurnEnd`. Absent when that lacks even the
   * instructions: in a new session, a fork, or after a compaction.
   */
  readonly taught?: Readonly<Record<string, string>>;
  /** Its last session was deleted, or stayed on another machine or with the runtime that handed it over. */
  readonly sessionLost?: boolean;
  readonly operations: number;
  /** How many of those were an `agent.run`. */
  readonly tasks: number;
  readonly turns: number;
  readonly operation?: OperationState;
  /** The id of the harness turn under way. */
  readonly turn?: string;
  /** The key of the worktree of its latest turn. */
  readonly worktree?: string;
  /** Work in its worktree has been undone with an assumption, and it has yet to hear so. */
  readonly undone?: true;
  /** Messages not yet delivered, oldest first. */
  readonly inbox: readonly Letter[];
  readonly waits: readonly Wait[];
  /** The calls that a participant has permitted, until the end of the operation that is told so. */
  readonly permitted: readonly string[];
}

export interface OperationState extends OperationStart {
  readonly id: string;
  /** The harness turns in it that the model heard. */
  readonly turns: number;
  readonly nudged: boolean;
  readonly result?: { readonly value: Json };
  /** How often a hook has sent the agent on. */
  readonly sentOn: number;
  /** The result from before that, which stands unless a new one is handed back. */
  readonly earlierResult?: { readonly value: Json };
  /** With this, neither result stands until it has passed, and a failure withdraws both. */
  readonly check?: CheckState;
  readonly toolCalls: readonly ToolCall[];
  readonly startedAt: number;
  /** The time spent in turns that have ended, and when the latest began. */
  readonly workedMs: number;
  readonly turnStartedAt: number;
  /** Its last turn was cut short, so the session may be ahead of the record. */
  readonly cut: boolean;
  /** How many usage limits it has met since the model last heard it. */
  readonly limitsInARow?: number;
  /** It waits for a usage limit of these runtimes to end. */
  readonly limitWait?: { readonly runtimes: readonly string[]; readonly until: number };
  /** What it has sent and asked, in order. */
  readonly sent: readonly Sent[];
  /** What has been delivered in it, in order. */
  readonly received: readonly Letter[];
  readonly usage: Usage;
}

export interface Letter extends Message {
  readonly purpose: string;
  /** On an answer from the user: the own question that it answers. */
  readonly about?: string;
  /** On a peer's reply: the text of the question. */
  readonly question?: string;
  /** As on a question. An answer has its question's. */
  readonly restsOn?: readonly string[];
  /** On a reply that grants a permission. */
  readonly permits?: true;
  /** It was in a turn that was cut short, so the agent may have seen it. */
  readonly repeat?: true;
  /** Its sender was told that it is undelivered and kept. */
  readonly kept?: true;
  /**
   * `shown`: in the turn under way. `held`: its turn failed before the model heard it, so it goes
   * with the next turn but starts none, or a broken harness would be retried for ever.
   */
  readonly state: "queued" | "shown" | "held";
}

/** A question that the agent's operation goes on after. */
export interface Wait {
  readonly question: string;
  readonly peer: string;
  readonly end?: QuestionEnd;
  /** What the agent is to go on with, though the question stays open. It waits no longer. */
  readonly assumed?: string;
  /** Whether the turn under way was told of the end, or of `assumed`. */
  readonly shown: boolean;
  /** It was asked before the agent's latest turn began. */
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
  /** The text of the latest post to it. */
  readonly lastPost?: string;
  /** The latest that has ended, so that a late reply is told what happened. */
  readonly lastRequest?: { readonly id: string; readonly end: RequestEnd };
}

export interface Route {
  readonly grant: Grant;
  /** Why it closed. */
  readonly closed?: string;
  readonly used: number;
  /** Its ended questions, oldest first, so that a late reply is told what happened. */
  readonly ended: readonly EndedQuestion[];
}

export interface EndedQuestion {
  readonly id: string;
  readonly from: string;
  readonly end: QuestionEnd;
}

export interface OpenQuestion extends Envelope, Asking {
  readonly text: string;
  /** Whether the asked agent has seen it, and so owes the reply. */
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

/** Sets the deprecated fields. It changes `fresh` rather than copy it, since it runs for each entry. */
export function withFormerNames(fresh: Omit<RunState, "asides" | "stirred">): RunState {
  return Object.assign(fresh, { asides: fresh.ownQuestionCount, stirred: fresh.hasNewInput });
}

/** The same for either order of the two ends. */
export function routeKey(a: string, b: string): string {
  return a < b ? `${a} ${b}` : `${b} ${a}`;
}
