import { childrenAround, isInChild, qualify, splitQualified } from "./names.ts";
import { peersOf, routeBetween } from "./queries.ts";
import type { RunState } from "./state.ts";

/**
 * Whom `agent` means by `name`: the peer of that name in its own child, or else in the nearest
 * workflow around that. A leading slash starts from the outermost. Gives the peer's qualified key.
 */
export function peerKey(state: RunState, agent: string, name: string): string {
  if (name.startsWith("/")) return name.slice(1);
  const near = childrenAround(agent)
    .map((child) => qualify(child, name))
    .find((key) => routeBetween(state, agent, key));
  if (near !== undefined) return near;
  // A child that was handed this agent names its own agents in the prompt as it knows them.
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
