import type { Launch } from "@awf/core";

/** The parts of a launch that a later attempt keeps, unless it is given them anew. */
export type KeptFlags = Pick<
  Launch,
  | "rehearse"
  | "park"
  | "detached"
  | "budget"
  | "maxAgents"
  | "onLimit"
  | "placement"
  | "keepPanes"
  | "caller"
  | "sandbox"
  | "worktreeRoot"
>;

export function keptFlags(given: KeptFlags, recorded: KeptFlags = {}): KeptFlags {
  return {
    rehearse: given.rehearse ?? recorded.rehearse,
    park: given.park ?? recorded.park,
    detached: given.detached ?? recorded.detached,
    budget: given.budget ?? recorded.budget,
    maxAgents: given.maxAgents ?? recorded.maxAgents,
    onLimit: given.onLimit ?? recorded.onLimit,
    placement: given.placement ?? recorded.placement,
    keepPanes: given.keepPanes ?? recorded.keepPanes,
    caller: given.caller ?? recorded.caller,
    sandbox: given.sandbox ?? recorded.sandbox,
    worktreeRoot: given.worktreeRoot ?? recorded.worktreeRoot,
  };
}

/** What `--detach` adds to a launch. */
export const DETACHED: KeptFlags = { park: true, detached: true };
