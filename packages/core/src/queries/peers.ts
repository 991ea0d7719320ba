import type { RunState } from "../state.ts";
import { childrenAround, isInChild, qualify, splitQualified } from "../values/names.ts";
import { isAwaiting, queuedFor } from "./messages.ts";
import { openRoutesOf, routeBetween } from "./routes.ts";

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
 * The qualified key of the peer that `agent` calls `name`. The search starts in the agent's own
 * child workflow, and moves outwards. A name with a leading slash starts from the top level.
 */
export function peerKey(state: RunState, agent: string, name: string): string {
  if (name.startsWith("/")) return name.slice(1);
  const near = childrenAround(agent)
    .map((child) => qualify(child, name))
    .find((key) => routeBetween(state, agent, key));
  if (near !== undefined) return near;
  // A child workflow may have been handed this agent, and uses its own short names in the prompt.
  // Accept such a name if only one peer has it.
  const [only, another] = peersOf(state, agent).filter(
    ({ peer }) => splitQualified(peer).name === name,
  );
  return only && !another ? only.peer : name;
}

/** The reverse of `peerKey`: what `agent` is told that a peer is called. */
export function peerName(state: RunState, agent: string, key: string): string {
  if (!routeBetween(state, agent, key)) return key;
  const names = childrenAround(agent)
    .filter((child) => isInChild(key, child))
    .map((child) => key.slice(qualify(child, "").length));
  return names.find((name) => peerKey(state, agent, name) === key) ?? `/${key}`;
}
