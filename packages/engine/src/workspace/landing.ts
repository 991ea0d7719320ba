import { messageOf } from "@awf/core";
import {
  guardedAmong,
  type LandingEnd,
  type LandingFact,
  type LandingProblem,
  type LandingProgress,
  landingAfter,
  landingOf,
} from "@awf/core/internal";
import type { Candidate, LandingRequest, TryResult, Verdict } from "@awf/git/internal";
import type { Landing } from "@awf/workflow";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { LandingHost, LandingWorktree } from "../hosting/landing-host.ts";
import { fixPrompt } from "../prompts/landing.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import type { Checkpoints } from "./checkpoints.ts";
import type { Checks } from "./checks.ts";
import type { Confinement } from "./confinement.ts";
import type { LandCall } from "./land-call.ts";
import { reasonFor } from "./landing-reasons.ts";
import type { WorktreeMaker } from "./worktree-maker.ts";
import type { Worktrees } from "./worktrees.ts";

const MOST_FIXES = 3;

/**
 * Ends a try that began outside a sandbox, once `onto` turns out to hold a sandboxed agent's work.
 */
class NowConfined extends Error {}

export interface LandingDeps {
  readonly writer: AttemptWriter;
  readonly activity: Activity;
  readonly host: LandingHost;
  readonly checks: Pick<Checks, "run">;
  readonly checkpoints: Pick<Checkpoints, "save" | "saveBefore">;
  readonly confinement: Pick<Confinement, "of" | "guarded">;
  readonly maker: Pick<WorktreeMaker, "confineFor">;
  readonly worktrees: Pick<Worktrees, "containing" | "folderOnBranch" | "treeOf">;
}

/**
 * One `wf.land` in one attempt. It tries to land, and gives `fixWith` a task after each failed try.
 */
export class LiveLanding {
  readonly #deps: LandingDeps;
  readonly #scope: Scope;
  readonly #step: string;
  readonly #call: LandCall;
  #progress: LandingProgress;

  constructor(
    deps: LandingDeps,
    scope: Scope,
    step: string,
    call: LandCall,
    progress: LandingProgress,
  ) {
    this.#deps = deps;
    this.#scope = scope;
    this.#step = step;
    this.#call = call;
    this.#progress = progress;
  }

  /** Call inside `scope.run`, so that the fixing turns are steps of the landing's branch. */
  async run(): Promise<Landing> {
    for (let fix = 0; ; fix++) {
      // A recorded fix needs no try before it, so a wake reaches that turn without running git or
      // taking a lock.
      const isNew = fix === this.#progress.fixes.length;
      const ended =
        isNew || this.#progress.givenUp ? await this.#whileBusy(() => this.#try()) : undefined;
      if (ended) return ended;
      const unfixed = await this.#fix(fix);
      if (unfixed !== undefined) return this.#whileBusy(() => this.#giveUp(unfixed));
    }
  }

  /** Not cached, because the worktree may become confined at any time. */
  get #landingWorktree(): LandingWorktree {
    const { worktree } = this.#call;
    return { key: worktree.key, tree: this.#deps.worktrees.treeOf(worktree) };
  }

  /**
   * Runs `work` as a call of the scope. The scope then waits for it, so a move of the git branch is
   * always recorded.
   */
  #whileBusy<Value>(work: () => Promise<Value>): Promise<Value> {
    return this.#scope.call(() => this.#deps.activity.during("effect", work));
  }

  /** Tries to land once. Returns nothing if it has recorded a problem for the agent to fix. */
  async #try(): Promise<Landing | undefined> {
    const { givenUp, fixes } = this.#progress;
    if (givenUp !== undefined) return this.#giveUp(givenUp);
    const result = await this.#tryOnHost().catch((error) => {
      if (error instanceof NowConfined) return this.#tryOnHost();
      throw error;
    });
    if (result.kind === "refused") return this.#giveUp(result.reason);
    if (result.kind === "landed") {
      const { commit, tip, nothing } = result;
      const { command, tree, commit: judged } = this.#progress.verdict ?? {};
      const check = command !== undefined && judged === commit ? { command, tree } : undefined;
      return this.#end({ landed: true, commit, tip, nothing, check });
    }

    const { problem } = result;
    const { fixWith, onto, check, worktree } = this.#call;
    const { path } = this.#landingWorktree.tree;
    if (!fixWith) return this.#giveUp(this.#reason(problem, "No `fixWith` was given to fix that."));
    const spent = this.#spent(problem, fixWith.id);
    if (spent) return this.#giveUp(this.#reason(problem, spent));
    const prompt = fixPrompt({
      ...{ problem, path, onto, branch: worktree.branch, command: check?.text },
      ...{ fix: fixes.length + 1, fixes: MOST_FIXES },
    });
    await this.#record({ type: "landing-blocked", problem, agent: fixWith.id, prompt });
    await this.#save();
    return undefined;
  }

  async #tryOnHost(): Promise<TryResult> {
    const { host, checkpoints, confinement } = this.#deps;
    const { worktree, onto, message, check } = this.#call;
    const { fixes, merging, verdict } = this.#progress;
    const { signal } = this.#scope;
    const landingWorktree = this.#landingWorktree;
    await checkpoints.saveBefore(landingWorktree.tree.path, this.#step);
    const guarded = await confinement.guarded(landingWorktree.tree);
    return host.tryOnce(landingWorktree, {
      ...{ onto, message, signal, merging, branch: worktree.branch, base: worktree.base },
      problems: fixes.map(({ problem }) => problem),
      passed: verdict?.ok ? verdict : undefined,
      hasCheck: check !== undefined,
      isConfined: (path) => confinement.of(path) !== undefined,
      guardedAmong: (files) => guardedAmong(files, guarded),
      beforeUsing: async (tip) => {
        if (await this.#deps.maker.confineFor(this.#scope, worktree, tip)) throw new NowConfined();
      },
      beforeMerge: (sides) => this.#record({ type: "landing-merging", ...sides }),
      judge: (candidate) => this.#judge(candidate),
      ...this.#discarding(),
    });
  }

  /** The same files get the same verdict, unless the agent has had a turn since. */
  async #judge({ commit, tree, tip }: Candidate): Promise<Verdict> {
    const { check, cwd } = this.#call;
    const command = check?.text;
    const earlier = this.#progress.verdict;
    const known = earlier?.tree === tree && earlier.command === command ? earlier : undefined;
    const place = { cwd, step: this.#step };
    const verdict: Partial<Verdict> =
      known ?? (check ? await this.#deps.checks.run(this.#scope, check, place) : {});
    const { ok = true, output = "", broken } = verdict;
    if (!broken && known?.commit !== commit) {
      const judged = { commit, tree, tip, command, ok, output: ok ? undefined : output };
      await this.#record({ type: "landing-judged", ...judged });
    }
    return { ok, output, broken };
  }

  /** Why the agent may have no more turns, or nothing if it may. */
  #spent(problem: LandingProblem, agent: string): string | undefined {
    const { fixes } = this.#progress;
    if (fixes.length >= MOST_FIXES)
      return `${agent} has had ${MOST_FIXES} turns to fix the landing.`;
    const { tries = Infinity } = this.#call;
    const failures = fixes.filter((fix) => fix.problem.kind === "check").length + 1;
    if (problem.kind !== "check" || failures < tries) return undefined;
    return `The check allows ${tries === 1 ? "one try" : `${tries} tries`}.`;
  }

  /**
   * Gives the agent its fixing task. Returns the reason to give up, if the agent did not finish.
   */
  async #fix(place: number): Promise<string | undefined> {
    const { fixWith, onto } = this.#call;
    const { fixes } = this.#progress;
    const fix = fixes[place];
    if (!fix) return undefined;
    if (!fixWith) return this.#reason(fix.problem, "No `fixWith` was given to fix that.");
    const label = `fix the landing onto ${onto}`;
    const { outcome } = await fixWith.run({ prompt: fix.prompt, label });
    if (outcome.answered) return undefined;
    const why = outcome.reason.replace(/\.?\s*$/, ".");
    return this.#reason(fix.problem, `${fixWith.id} did not fix that (${outcome.kind}): ${why}`);
  }

  #discarding(): Pick<LandingRequest, "beforeDiscarding" | "log"> {
    return {
      beforeDiscarding: () => this.#save(),
      log: (message) => this.#deps.writer.submitInBackground({ type: "log", message }),
    };
  }

  async #giveUp(given: string): Promise<Landing> {
    const { givenUp, merged } = this.#progress;
    let reason = givenUp ?? given;
    if (givenUp === undefined) await this.#record({ type: "landing-given-up", reason });
    if (merged !== undefined) {
      const { branch } = this.#call.worktree;
      const undoing = { branch, tip: merged, ...this.#discarding() };
      await this.#deps.host.abandon(this.#landingWorktree, undoing).catch((error) => {
        reason += `\nThe merge could not be undone: ${messageOf(error)}`;
      });
    }
    return this.#end({ landed: false, reason });
  }

  async #end(end: LandingEnd): Promise<Landing> {
    await this.#save();
    await this.#record({ type: "landing-ended", ...end });
    return landingOf(end);
  }

  #reason(problem: LandingProblem, after: string): string {
    return reasonFor(problem, this.#call, this.#landingWorktree.tree.path, after);
  }

  #save(): Promise<void> {
    return this.#deps.checkpoints.save(this.#landingWorktree.tree.path, { step: this.#step });
  }

  async #record(fact: LandingFact): Promise<void> {
    const { worktree, onto } = this.#call;
    const about = { step: this.#step, worktree: worktree.key, onto };
    await this.#deps.writer.submitOrThrow({ ...fact, ...about });
    this.#progress = landingAfter(this.#progress, fact);
  }
}
