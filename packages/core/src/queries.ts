import { holding } from "./assumptions/holding.ts";
import type { Contender, Ending, Hold, RunEvent, Winner } from "./entries.ts";
import { LIMITS } from "./limits.ts";
import {
  type AgentState,
  type ItemPost,
  type Letter,
  type OpenQuestion,
  type Route,
  type RunState,
  routeKey,
  type Wait,
} from "./state.ts";

/** `running`, or else how the run's latest attempt ended. */
export type RunStatus = "running" | Ending["outcome"];

export type PeerState = "not-started" | "working" | "idle" | "awaiting" | "stopped" | "outside";

export interface Peer {
  readonly peer: string;
  /** `send`: only this agent starts messages. `reply`: only the peer does. */
  readonly can: "send" | "reply" | "both";
  readonly state: PeerState;
  /** Messages that the peer has yet to read. */
  readonly queued: number;
  readonly purpose: string;
  /** A question to the peer may come with an assumption. */
  readonly assume?: true;
}

export function statusOf(state: RunState): RunStatus {
  return state.ending?.outcome ?? "running";
}

/** Whether the run still accepts messages: it is running, parked or interrupted. */
export function isOpen(state: RunState): boolean {
  return state.ending === undefined || isSuspension(state.ending);
}

/** Whether a cancel or the run's deadline will end the run before it could read an answer. */
export function isEnding({ ending, cancelRequested, start }: RunState, now: number): boolean {
  if (ending?.outcome === "interrupted") return false;
  return cancelRequested || (start?.deadline ?? Infinity) <= now;
}

/** Whether this ending leaves the routes, questions and operations open for the next attempt. */
export function isSuspension({ outcome }: Ending): boolean {
  return outcome === "parked" || outcome === "interrupted";
}

/** Whether the run's later attempts start automatically, without a command from the operator. */
export function parks({ start }: RunState): boolean {
  return start?.launch.park === true || start?.launch.events !== undefined;
}

export function holdOf({ ending }: RunState): Hold | undefined {
  return ending?.outcome === "parked" ? ending.held : undefined;
}

/** How many wakes in a row have crashed, once the current attempt has ended like this. */
export function failedWakesAfter(state: RunState, ending: Ending): number {
  const held = ending.outcome === "parked" ? ending.held : undefined;
  const crashed = ending.outcome === "interrupted" || held?.code === "crashing";
  return crashed ? state.failedWakes + Number(state.woken) : 0;
}

/**
 * Whether too many wakes in a row have crashed. The run is then held, and not restarted at once.
 */
export function isGivenUp(state: RunState): boolean {
  return state.ending !== undefined && state.failedWakes >= LIMITS.failedWakes;
}

/** When a run that has no process should be woken, if ever. */
export function wakeTimeOf(state: RunState): number | undefined {
  const { ending, hasNewInput, updatedAt } = state;
  // awf 0.0.0 gave up on a run without holding it.
  if (!ending || (isGivenUp(state) && !holdOf(state))) return undefined;
  if (ending.outcome === "parked") return hasNewInput ? updatedAt : ending.wakeAt;
  return ending.outcome === "interrupted" && !ending.budgetSpent && parks(state)
    ? updatedAt
    : undefined;
}

/**
 * The earliest of the contenders that are ready at `now`. Within one millisecond, timers come
 * first, in the order in which they were set. Events and turns follow, in the order of the record.
 */
export function winnerOf(
  state: RunState,
  contenders: readonly Contender[],
  now: number,
): Winner | undefined {
  const { mailbox } = state;
  const ready = contenders.flatMap((it): { winner: Winner; place: number; order: number }[] => {
    const { key } = it;
    if ("time" in it) {
      const winner = { key, at: it.time };
      return it.time <= now ? [{ winner, place: -2, order: it.order ?? 0 }] : [];
    }
    if ("turn" in it) {
      const place = mailbox.findLastIndex(({ id }) => it.after?.includes(id));
      return [{ winner: { key, at: it.endedAt, turn: it.turn }, place, order: it.order }];
    }
    if (!mayTakeEvents(state, it.branch)) return [];
    const place = mailbox.findIndex(
      ({ name, item }) => name === it.event && isInItem(it.branch, item),
    );
    const event = mailbox[place];
    return event ? [{ winner: { key, at: event.at, event }, place, order: 0 }] : [];
  });
  ready.sort((a, b) => a.winner.at - b.winner.at || a.place - b.place || a.order - b.order);
  return ready[0]?.winner;
}

/** No rewind puts an event back, so a branch that rests on an assumption takes none. */
export function mayTakeEvents(state: RunState, path = ""): boolean {
  return holding(state, { kind: "lasting", path }).length === 0;
}

/** Whether `branch` is inside `item`. Always true if no item is given. */
export function isInItem(branch = "", item = ""): boolean {
  return branch.startsWith(item);
}

/** The latest post to `participant` from the innermost item around `branch` that has made one. */
export function ownPostOf(
  { itemPosts = [] }: RunState,
  participant: string,
  branch = "",
): ItemPost | undefined {
  return itemPosts
    .filter((post) => post.participant === participant && isInItem(branch, post.item))
    .sort((a, b) => b.item.length - a.item.length)[0];
}

/**
 * The events that no wait will ever take. A failed or stopped run has none, since it can be
 * continued.
 */
export function untakenEvents({ ending, mailbox, startedBy }: RunState): RunEvent[] {
  if (ending?.outcome !== "completed" && ending?.outcome !== "cancelled") return [];
  // The event that created the run reached the code as `wf.started`.
  return mailbox.filter(({ id }) => id !== startedBy?.id);
}

export function routeBetween(state: RunState, a: string, b: string): Route | undefined {
  return state.routes.get(routeKey(a, b));
}

export function openRoutesOf(state: RunState, key: string): Route[] {
  return [...state.routes.values()].filter(
    ({ grant, closed }) => closed === undefined && (grant.from === key || grant.to === key),
  );
}

export function mayStart({ grant }: Route, sender: string): boolean {
  return grant.both || grant.from === sender;
}

export function questionsOn(state: RunState, { grant }: Route): OpenQuestion[] {
  const key = routeKey(grant.from, grant.to);
  return [...state.questions.values()].filter(({ from, to }) => routeKey(from, to) === key);
}

/**
 * Whether a message from `sender` resets the route's message count. The default cap exists to limit
 * agents, and a person may talk to a run with events for months.
 */
export function countsAfreshFrom(state: RunState, { grant }: Route, sender: string): boolean {
  return (
    state.start?.launch.events !== undefined &&
    grant.participant?.key === sender &&
    // The release did not record `ownCap`.
    !grant.ownCap &&
    grant.maxMessages === LIMITS.routeMessages
  );
}

/** The questions that `agent` has seen and not answered. */
export function owedBy(state: RunState, agent: string): OpenQuestion[] {
  return [...state.questions.values()].filter(({ to, read }) => to === agent && read);
}

export function pendingWaits(agent: AgentState): Wait[] {
  return agent.waits.filter(isPending);
}

export function isPending({ end, assumed }: Wait): boolean {
  return end === undefined && assumed === undefined;
}

/**
 * Whether the agent's latest turn asked a question that is still open. Such a turn had nothing left
 * to do but end.
 */
export function hasJustAsked(agent: AgentState): boolean {
  return pendingWaits(agent).some(({ carriedOver }) => !carriedOver);
}

/**
 * Whether the agent needs a turn to learn how a question ended. A form goes to one participant as
 * several questions, so the agent waits until all its questions to that peer have ended.
 */
export function hasAnswerToRead(agent: AgentState): boolean {
  const pending = pendingWaits(agent);
  return (
    agent.waits.some((wait) => !pending.some(({ peer }) => peer === wait.peer)) ||
    queuedFor(agent).some(({ about }) => about !== undefined)
  );
}

/** Whether the agent is between two turns, and only a peer's answer can start the next turn. */
export function isAwaiting(agent: AgentState): boolean {
  if (agent.turn !== undefined || pendingWaits(agent).length === 0) return false;
  const wasCutAtWork = agent.operation?.cut === true && !hasJustAsked(agent);
  return !wasCutAtWork && !hasAnswerToRead(agent);
}

/** The messages that would start a turn of their own. */
export function queuedFor(agent: AgentState): Letter[] {
  return agent.inbox.filter((letter) => letter.state === "queued");
}

/** A holder's message that starts no turn, because its agent waits for an answer. */
export interface UnreadMessage {
  /** The message's id. */
  readonly id: string;
  /** The key of the participant who wrote. */
  readonly from: string;
  /** The key of the agent. */
  readonly to: string;
  /** The message. */
  readonly text: string;
  /** The id of the open question. The agent reads the message with its answer. */
  readonly behind: string;
}

export function unreadBehindQuestions(state: RunState): UnreadMessage[] {
  return [...state.agents.values()].flatMap((agent) => {
    const [wait] = pendingWaits(agent);
    if (!wait || hasAnswerToRead(agent)) return [];
    return queuedFor(agent)
      .filter(({ via, answers }) => via !== undefined && answers === undefined)
      .map(({ id, from, to, text }) => ({ id, from, to, text, behind: wait.question }));
  });
}

export function peerStateOf(state: RunState, key: string): PeerState {
  const agent = state.agents.get(key);
  if (!agent) return "outside";
  if (agent.stopped !== undefined) return "stopped";
  if (isAwaiting(agent)) return "awaiting";
  if (agent.operation) return "working";
  return agent.operations === 0 ? "not-started" : "idle";
}

export function peersOf(state: RunState, key: string): Peer[] {
  return openRoutesOf(state, key).map(({ grant }) => {
    const peer = grant.from === key ? grant.to : grant.from;
    const agent = state.agents.get(peer);
    return {
      peer,
      can: grant.both ? "both" : grant.from === key ? "send" : "reply",
      state: peerStateOf(state, peer),
      queued: agent ? queuedFor(agent).length : 0,
      purpose: grant.purpose,
      ...(grant.assumeAfterMs !== undefined && { assume: true as const }),
    };
  });
}

/**
 * Whether every message has been read, and the turns that messages started are over. Messages
 * queued behind an `agent.run` are ignored, since they cannot be read until that call ends.
 */
export function messagesSettled(state: RunState): boolean {
  return [...state.agents.values()].every(hasReadAll);
}

/** Like `messagesSettled`, for one agent. */
export function hasReadAll(agent: AgentState): boolean {
  return agent.operation ? agent.operation.task !== undefined : queuedFor(agent).length === 0;
}

/** Whether a workflow that has returned can end: nothing is under way, unread, unanswered or to be retried. */
export function canComplete(state: RunState): boolean {
  return (
    state.questions.size === 0 &&
    state.retries === undefined &&
    messagesSettled(state) &&
    [...state.agents.values()].every((agent) => agent.operation === undefined)
  );
}
