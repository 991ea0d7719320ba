import {
  type Abandoning,
  abandonLanding,
  type LandingRequest,
  type Tree,
  type TryResult,
  tryLanding,
} from "@awf/git/internal";

/** The worktree that is to land. */
export interface LandingWorktree {
  readonly key: string;
  readonly tree: Tree;
}

export interface LandingHost {
  /** Tries to land, and stops at the first problem that only an agent or a person can fix. */
  tryOnce(worktree: LandingWorktree, request: LandingRequest): Promise<TryResult>;
  /** Undoes the merge that was left for an agent, if that is still under way. */
  abandon(worktree: LandingWorktree, request: Abandoning): Promise<void>;
}

/** Landings in git. They share the checkpoints' indexes, in the folder `cache`. */
export function gitLandings(env: () => Tree["env"], cache?: string): LandingHost {
  return {
    tryOnce: ({ tree }, request) => tryLanding({ ...tree, env: env() }, { ...request, cache }),
    abandon: ({ tree }, request) => abandonLanding({ ...tree, env: env() }, { ...request, cache }),
  };
}
