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
 * Everything that an agent is told at the start of a turn, before it is put into words. Its peers
 * have the names that it knows them by, which in a child are short.
 */
export interface Briefing {
  readonly kind: TurnKind;
  readonly operation: string;
  /** What the operation has done so far, in this attempt and earlier ones. */
  readonly progress?: OperationState;
  /** How many runs, and how many operations of either kind, the agent has had with this one. */
  readonly taskNumber: number;
  readonly operationNumber: number;
  readonly label?: string;
  readonly stage?: string;
  readonly cause?: Cause;
  /** Only until the model has heard them, and again after a compaction. */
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
  /** Work in its worktree has been undone, and its task does not say so. */
  readonly undone?: true;
  /** The peers that wait for its reply. */
  readonly owes: readonly string[];
  /** The peers that have yet to answer it. */
  readonly awaits: readonly string[];
  readonly peers: readonly Peer[];
  readonly canAwait: boolean;
  /** Whether anyone might answer `wfa ask`. */
  readonly canAsk: boolean;
  /** Its own questions that nobody answered, of which it has not been told. */
  readonly unreported: readonly Question[];
  /** @deprecated Renamed to `unreported`. */
  readonly untold: readonly Question[];
  /** From a hook: what it adds to a first turn, or why it sent the agent on. */
  readonly added?: string;
  readonly tools: ReadonlyMap<string, AnyTool>;
}

export interface BriefedTask {
  readonly prompt: string;
  readonly schema?: AnySchema;
  /** The workflow's own words for a nudge. */
  readonly nudge?: string;
}

export interface BriefedMessage extends Letter {
  /** On a reply, but only where the sender's name does not say which question it answers. */
  readonly question?: string;
  /** Whether it is a question that is still open. */
  readonly awaitsReply: boolean;
}

export interface Unanswered {
  readonly question: string;
  /** Of the question, where the peer's name does not say which is meant. */
  readonly text?: string;
  readonly peer: string;
  readonly reason: ExpiryReason;
  readonly detail: string;
}

export interface AssumedQuestion {
  /** Its id. */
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

/** False if the session still holds the question, and it is the agent's only one to `peer`. */
function needsNaming({ taught, waits }: AgentState, peer: string, question: string): boolean {
  const [only, another] = waits.filter((wait) => wait.peer === peer);
  return !taught || another !== undefined || only?.question !== question;
}
