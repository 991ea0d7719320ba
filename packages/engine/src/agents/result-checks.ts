import { isDeepStrictEqual } from "node:util";
import { type Json, messageOf } from "@awf/core";
import {
  type CheckEnd,
  type CheckState,
  type CheckTerms,
  handedBack,
  settledOutcome,
} from "@awf/core/internal";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { CheckHost, CheckStandIn } from "../hosting/check-host.ts";
import { misuse } from "../schemas/misuse.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import { ScopeEnd } from "../scopes/scope-end.ts";
import { unlessAborted } from "../scopes/signals.ts";
import type { Checkpoints } from "../workspace/checkpoints.ts";
import { type Checks, verdictOf } from "../workspace/checks.ts";
import { DEFAULT_TRIES, type ReadCheck } from "../workspace/read-check.ts";
import type { TreeIds } from "../workspace/tree-ids.ts";
import { agentIn, type LiveAgent } from "./live-agent.ts";
import type { LiveOperation } from "./live-operation.ts";

/** What one `agent.run` requires of its result. */
export interface Requirement {
  readonly check?: ReadCheck;
  readonly mustChange: boolean;
}

export interface ResultChecksDeps {
  readonly writer: AttemptWriter;
  readonly activity: Activity;
  readonly host: CheckHost | undefined;
  readonly checks: Pick<Checks, "run">;
  readonly checkpoints: Pick<Checkpoints, "save">;
  readonly treeIds: TreeIds;
}

/** Applies `check` and `mustChange` to the result that an agent has handed back. */
export class ResultChecks {
  readonly #deps: ResultChecksDeps;

  constructor(deps: ResultChecksDeps) {
    this.#deps = deps;
  }

  /**
   * The check terms of a new operation. If the task is being redone, `from` is the git tree at
   * which it first began.
   */
  async termsFor(
    { key, cwd }: LiveAgent,
    required: Requirement,
    from: string | undefined,
  ): Promise<CheckTerms | undefined> {
    const { host, treeIds } = this.#deps;
    if (!required.mustChange) return termsOf(required, undefined);
    if (host?.standInFor(key)) return termsOf(required, {});
    const now = await treeIds.of(cwd);
    if (now !== undefined) return termsOf(required, { from: from ?? now });
    throw misuse(
      `${key}.run has \`mustChange\`, which needs git, but ${cwd} is not in a repository. Run \`git init\` there, or leave \`mustChange\` out.`,
    );
  }

  /** Gives an operation from an earlier attempt the check that the code has now. */
  async adoptEdits({ key: agent }: LiveAgent, required: Requirement): Promise<void> {
    const { writer } = this.#deps;
    const { operation } = agentIn(writer.state, agent);
    if (settledOutcome(operation)?.kind === "blocked") return;
    const { check } = operation ?? {};
    // A `mustChange` that was added later is ignored, because the starting tree was not recorded.
    const asked = termsOf(required, required.mustChange ? check?.mustChange : undefined);
    // The fix under way has been paid for, so it is checked even if `tries` was lowered.
    const terms = asked && { ...asked, tries: Math.max(asked.tries, (check?.failures ?? 0) + 1) };
    if (!isDeepStrictEqual(compared(terms), compared(check)))
      await writer.submitOrThrow({ type: "change-check", agent, terms });
  }

  /**
   * Runs the check once. Records no verdict if the operation is dismissed or its scope ends first.
   */
  async tryOnce(live: LiveAgent, operation: LiveOperation, { check }: Requirement): Promise<void> {
    const { scope: outer, dismissed } = operation;
    const scope = outer.child({ name: `the check of ${live.key}'s result` });
    const abandon = (): void => scope.abort(new ScopeEnd("cancelled", String(dismissed.reason)));
    dismissed.addEventListener("abort", abandon, { signal: scope.signal });
    if (dismissed.aborted) abandon();
    // Counted as a turn, so that the run does not park during the check.
    await this.#deps.activity
      .during("turn", () =>
        scope.run(() =>
          scope.call(async () => {
            await this.#record(live, scope, check);
          }),
        ),
      )
      .catch((error) => {
        if (!outer.end && !dismissed.aborted) throw error;
      });
  }

  async #record(live: LiveAgent, scope: Scope, check: ReadCheck | undefined): Promise<void> {
    const { writer, host, checkpoints } = this.#deps;
    const { key: agent, cwd } = live;
    const standIn = host?.standInFor(agent);
    const tree = await this.#treeOf(live);
    scope.signal.throwIfAborted();
    await writer.submitOrThrow({ type: "start-check", agent, tree });
    const { operation } = agentIn(writer.state, agent);
    if (!operation?.check) throw new Error(`A check of ${agent}'s began with no terms.`);
    const step = operation.task?.step;

    const judging = standIn
      ? this.#play(live, scope, standIn, operation.check, handedBack(operation)?.value ?? null)
      : this.#judge(live, scope, check, operation.check, step);
    const end = await judging.catch((error): CheckEnd => {
      scope.signal.throwIfAborted();
      return { result: "broken", output: messageOf(error) };
    });
    // A check that is a command saves its own checkpoint.
    if (typeof check?.command === "function") await checkpoints.save(cwd, { step, agent });
    await writer.submitOrThrow({ type: "end-check", agent, ...end });
  }

  async #judge(
    live: LiveAgent,
    scope: Scope,
    check: ReadCheck | undefined,
    state: CheckState,
    step: string | undefined,
  ): Promise<CheckEnd> {
    const { key: agent, cwd, env } = live;
    const { from } = state.mustChange ?? {};
    if (from !== undefined && !(await this.#hasChanged(cwd, from, state)))
      return { result: "unchanged" };
    if (!check) return { result: "passed" };
    const end = endOf(await this.#deps.checks.run(scope, check, { cwd, step, agent, env }));
    if (from === undefined || end.result !== "failed") return end;
    const left = await this.#treeOf(live);
    return left === state.running?.tree ? end : { ...end, left };
  }

  async #play(
    { cwd }: LiveAgent,
    { signal }: Scope,
    standIn: CheckStandIn,
    { command, failures, mustChange }: CheckState,
    value: Json,
  ): Promise<CheckEnd> {
    const { activity } = this.#deps;
    const asked = { cwd, command, value, try: failures + 1, mustChange: !!mustChange };
    const given = await activity.during("effect", () => unlessAborted(signal, standIn(asked)));
    signal.throwIfAborted();
    return given === "no change" ? { result: "unchanged" } : endOf(verdictOf(given));
  }

  /** Whether any file differs from the tree `from`, ignoring files that only the check changed. */
  async #hasChanged(cwd: string, from: string, { edits, running }: CheckState): Promise<boolean> {
    const now = running?.tree;
    if (now === undefined) throw new Error(`git can no longer read the files in ${cwd}.`);
    if (now === from) return false;
    if (edits.length === 1 && edits[0]?.[1] === now) return true;
    const { treeIds } = this.#deps;
    const changed = (before: string, after: string): Promise<string[]> =>
      treeIds.changedBetween(cwd, before, after);
    const edited = new Set<string>();
    for (const [before, after] of edits)
      for (const path of await changed(before, after)) edited.add(path);
    return (await changed(from, now)).some((path) => edited.has(path));
  }

  /** If git cannot read the files, the check still runs, and the outcome only lacks its `tree`. */
  #treeOf({ key, cwd }: LiveAgent): Promise<string | undefined> {
    const { writer, treeIds } = this.#deps;
    return treeIds.of(cwd).catch((error) => {
      const message = `git could not read ${key}'s files: ${messageOf(error)}`;
      writer.submitInBackground({ type: "log", message });
      return undefined;
    });
  }
}

function termsOf(
  { check }: Requirement,
  mustChange: CheckTerms["mustChange"],
): CheckTerms | undefined {
  if (!check && !mustChange) return undefined;
  const inCode = typeof check?.command === "function" || undefined;
  return { command: check?.text, inCode, tries: check?.tries ?? DEFAULT_TRIES, mustChange };
}

function compared(terms: CheckTerms | undefined): unknown {
  return terms && [terms.command, terms.inCode, terms.tries, terms.mustChange !== undefined];
}

function endOf({ ok, output, broken }: ReturnType<typeof verdictOf>): CheckEnd {
  return ok ? { result: "passed" } : { result: broken ? "broken" : "failed", output };
}
