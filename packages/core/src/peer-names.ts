import { childrenAround, isInChild, qualify, splitQualified } from "./names.ts";
import { peersOf, routeBetween } from "./queries.ts";
import type { RunState } from "./state.ts";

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
