import { LANDING_BEGUN, type LandingProgress } from "@awf/core/internal";
import type { Landing, LandOptions, Worktree } from "@awf/workflow";
import type { Reach } from "../assumptions/gate.ts";
import { isNamedByAwf } from "../hosting/worktree-host.ts";
import type { Replay } from "../replay/replay.ts";
import { misuse } from "../schemas/misuse.ts";
import type { Scope } from "../scopes/scope.ts";
import { type LandCall, readLandCall } from "./land-call.ts";
import { type LandingDeps, LiveLanding } from "./landing.ts";

interface LandingsDeps extends LandingDeps {
  readonly replay: Replay;
}

/** `wf.land`: a recorded step with a branch of its own, which holds the turns of `fixWith`. */
export class Landings {
  readonly #deps: LandingsDeps;
  /** The keys of the worktrees that are landing. */
  readonly #busy = new Set<string>();

  constructor(deps: LandingsDeps) {
    this.#deps = deps;
  }

  async land(scope: Scope, tree: Worktree, options: LandOptions): Promise<Landing> {
    const { replay, worktrees } = this.#deps;
    const call = readLandCall(tree, options, (path) => worktrees.containing(path));
    return replay.durable(
      scope,
      // The name includes `onto`, so that a landing on one git branch is never replayed for
      // another.
      {
        kind: "land",
        name: `${call.worktree.key} onto ${call.onto}`,
        reach: this.#reachOf(call, tree.path),
      },
      {
        restore: ({ value }) => ({ value: { ...(value as Landing) } }),
        work: (step, unfinished) => this.#work(scope, step, call, unfinished?.progress),
      },
    );
  }

  /**
   * Others may use a git branch that the code has named, so a commit on such a branch cannot be
   * undone.
   */
  #reachOf({ worktree, onto }: LandCall, folder: string): Reach {
    const { worktrees } = this.#deps;
    if (onto !== worktree.branch)
      return { kind: "lasting", folder, target: worktrees.folderOnBranch(onto) };
    return { kind: isNamedByAwf(onto) ? "commit" : "lasting", folder };
  }

  async #work(
    outer: Scope,
    step: string,
    call: LandCall,
    progress: LandingProgress | undefined,
  ): Promise<Landing> {
    const { worktree, onto } = call;
    const { key } = worktree;
    if (this.#busy.has(key))
      throw misuse(`The worktree ${key} is already landing. Await one wf.land before the next.`);
    this.#busy.add(key);
    try {
      if (!progress)
        await this.#deps.writer.submitOrThrow({
          type: "landing-started",
          step,
          worktree: key,
          onto,
        });
      const branch = outer.branch.fork(`${step}/`, { effect: true });
      const scope = outer.child({ name: `the landing of ${key}`, effect: true, branch });
      const landing = new LiveLanding(this.#deps, scope, step, call, progress ?? LANDING_BEGUN);
      return await scope.run(() => landing.run());
    } finally {
      this.#busy.delete(key);
    }
  }
}
