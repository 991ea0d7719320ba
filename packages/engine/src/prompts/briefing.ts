import type {
  AgentState,
  Cause,
  ExpiryReason,
  Letter,
  OperationState,
  Peer,
  Question,
  RunState,
  TurnKind,
} from "@awf/core";
import { namesOwed, peerName, peersOf, pendingWaits } from "@awf/core/internal";
import type { AnySchema, AnyTool } from "@awf/workflow";

/**
 * Everything that an agent is told at the start of a turn, before it is put into words. Peers have
 * the names that the agent knows them by, which are short names inside a child workflow.
 */
export interface Briefing {
  readonly kind: TurnKind;
  readonly operation: string;
  /** What the operation has done so far, in this attempt and earlier ones. */
  readonly progress?: OperationState;
  /** How many tasks, and how many operations of any kind, the agent has had, including this one. */
  readonly taskNumber: number;
  readonly operationNumber: number;
  readonly label?: string;
  readonly stage?: string;
  readonly cause?: Cause;
  /** Present until the model has received them, and again after a compaction. */
  readonly instructions?: string;
  /** As on `AgentState`. */
  readonly taught?: AgentState["taught"];
  /** For a session that replaces a lost one: the conversation so far. */
  readonly recap?: string;
  /** Absent when a message started the operation. */
  readonly task?: BriefedTask;
  readonly messages: readonly BriefedMessage[];
  /** The agent's own questions that ended with no answer. */
  readonly unanswered: readonly Unanswered[];
  /** Its open questions whose assumptions it is to go on with. Absent when there are none. */
  readonly assumed?: readonly AssumedQuestion[];
  /** Work in the agent's worktree has been undone, and its task does not say so. */
  readonly undone?: true;
  /** The peers that are waiting for the agent's reply. */
  readonly owes: readonly string[];
  /** The peers that have yet to answer the agent. */
  readonly awaits: readonly string[];
  readonly peers: readonly Peer[];
  readonly canAwait: boolean;
  /** Whether anyone might answer `wfa ask`. */
  readonly canAsk: boolean;
  /** The agent's own questions that nobody answered, if it has not yet been told so. */
  readonly unreported: readonly Question[];
  /** @deprecated Renamed to `unreported`. */
  readonly untold: readonly Question[];
  /** From a hook: the text that it adds to a first turn, or its reason for refusing a stop. */
  readonly added?: string;
  readonly tools: ReadonlyMap<string, AnyTool>;
}

export interface BriefedTask {
  readonly prompt: string;
  readonly schema?: AnySchema;
  /** The workflow's own text for the reminder to hand back a result. */
  readonly nudge?: string;
}

export interface BriefedMessage extends Letter {
  /** The question that a reply answers. Present only if the sender's name leaves that unclear. */
  readonly question?: string;
  /** Whether the message is a question that is still open. */
  readonly awaitsReply: boolean;
}

export interface Unanswered {
  readonly question: string;
  /**
   * The question's text. Present only if the peer's name leaves unclear which question is meant.
   */
  readonly text?: string;
  readonly peer: string;
  readonly reason: ExpiryReason;
  readonly detail: string;
}

export interface AssumedQuestion {
  /** The question's id. */
  readonly question: string;
  readonly peer: string;
  readonly text: string;
  readonly assume: string;
}

/** `state` is as the turn's `turn-started` entry left it. */
export function brief(
  state: RunState,
  agent: AgentState,
  own: Pick<
    Briefing,
    "kind" | "instructions" | "task" | "tools" | "canAsk" | "unreported" | "added"
  >,
): Briefing {
  const { operation } = agent;
  const nameOf = (key: string): string => peerName(state, agent.key, key);
  const assumed = agent.waits.flatMap(({ question, peer, assumed: assume }) => {
    const text = operation?.sent.find(({ id }) => id === question)?.text ?? "";
    return assume === undefined ? [] : { question, peer: nameOf(peer), text, assume };
  });
  return {
    ...(assumed.length > 0 && { assumed }),
    ...(agent.undone && !operation?.task?.overruled && { undone: true }),
    ...own,
    untold: own.unreported,
    instructions: agent.taught ? undefined : own.instructions,
    taught: agent.taught,
    operation: operation?.id ?? "",
    progress: operation && {
      ...operation,
      sent: operation.sent.map((sent) => ({ ...sent, to: nameOf(sent.to) })),
      received: operation.received.map((letter) => ({ ...letter, from: nameOf(letter.from) })),
    },
    taskNumber: agent.tasks,
    operationNumber: agent.operations,
    label: operation?.label,
    stage: operation?.stage,
    cause: operation?.cause && { message: { from: nameOf(operation.cause.message.from) } },
    messages: briefMessages(state, agent.inbox),
    unanswered: agent.waits.flatMap(({ question, peer, end }) => {
      if (end?.kind !== "expired") return [];
      const text = needsNaming(agent, peer, question)
        ? operation?.sent.find(({ id }) => id === question)?.text
        : undefined;
      return [{ question, text, peer: nameOf(peer), reason: end.reason, detail: end.detail }];
    }),
    awaits: [...new Set(pendingWaits(agent).map(({ peer }) => nameOf(peer)))],
    owes: namesOwed(state, agent.key),
    peers: briefPeers(state, agent.key),
    canAwait: agent.runtime.resumes,
  };
}

export function briefPeers(state: RunState, agent: string): Peer[] {
  return peersOf(state, agent).map((it) => ({ ...it, peer: peerName(state, agent, it.peer) }));
}

export function briefMessages(state: RunState, letters: readonly Letter[]): BriefedMessage[] {
  return letters.map((letter) => {
    const { id, from, to, answers, question } = letter;
    const agent = state.agents.get(to);
    const named = agent && answers !== undefined && needsNaming(agent, from, answers);
    return {
      ...letter,
      from: peerName(state, to, from),
      question: named ? question : undefined,
      awaitsReply: state.questions.has(id),
    };
  });
}

/**
 * Whether a prompt must quote the question. It need not if the session still has the question, and
 * the agent has asked `peer` no other.
 */
function needsNaming({ taught, waits }: AgentState, peer: string, question: string): boolean {
  const [only, another] = waits.filter((wait) => wait.peer === peer);
  return !taught || another !== undefined || only?.question !== question;
}
