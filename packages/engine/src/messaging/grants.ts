import { type CommandOf, parseDuration } from "@awf/core";
import { isUnderWay, routeKey } from "@awf/core/internal";
import type { RouteEnd, RouteSpec } from "@awf/workflow";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Replay } from "../replay/replay.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import type { Scope } from "../scopes/scope.ts";
import type { Worktrees } from "../workspace/worktrees.ts";

interface GrantsDeps {
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly runScope: Scope;
  readonly worktrees: Pick<Worktrees, "containing">;
  /** Ends the attempt `failed`. */
  fail(error: unknown): void;
}

/** `wf.messages.allow`. */
export class Grants {
  readonly #deps: GrantsDeps;
  /**
   * The agent and participant objects that may be the ends of a route, with their keys in the
   * record.
   */
  readonly #ends = new WeakMap<object, { readonly key: string; readonly cwd?: string }>();
  /**
   * For each pair of ends that this attempt's code has granted a route, the step that first did so.
   */
  readonly #granted = new Map<string, string>();
  /** Replayed grants of routes that the code went on to close, as it probably will again. */
  readonly #deferred = new Set<CommandOf<"allow">>();

  constructor(deps: GrantsDeps) {
    this.#deps = deps;
    deps.replay.rewindListeners.add((item) => {
      for (const [pair, step] of this.#granted)
        if (step.startsWith(item)) this.#granted.delete(pair);
      for (const grant of this.#deferred)
        if (grant.step?.startsWith(item)) this.#deferred.delete(grant);
    });
    if (deps.writer.attempt > 1)
      deps.replay.caughtUp.then(() => this.grantDeferred()).catch(deps.fail);
  }

  /** Lets an agent or participant of this attempt be the end of a route. Only an agent has a `cwd`. */
  admit(end: object, key: string, cwd?: string): void {
    this.#ends.set(end, { key, cwd });
  }

  async allow({ stage, callKey, branch }: Scope, route: RouteSpec): Promise<void> {
    const known = ["from", "to", "between", "purpose", "maxMessages", "timeout", "assume"] as const;
    checkOptions("wf.messages.allow", route, known);
    const { between, purpose, maxMessages, timeout = false } = route;
    const both = between !== undefined;
    if (both ? between.length !== 2 || route.from || route.to : !route.from || !route.to) {
      throw misuse("A route is either { from, to } or { between: [a, b] }.");
    }
    const [from = "", to = ""] = (between ?? [route.from, route.to]).map((end) => {
      const key = end && this.#ends.get(end)?.key;
      if (key !== undefined) return key;
      throw misuse(
        `${JSON.stringify(end?.key ?? end)} is not an agent that this workflow opened, or a participant that it connected. Pass what wf.agents.open or wf.participants.connect gave you.`,
      );
    });
    const timeoutMs = timeout === false ? undefined : parseDuration(timeout, "The route's timeout");
    const assumeAfterMs = delayOf(route.assume);
    if (assumeAfterMs !== undefined) this.#checkWorktrees(between ?? [route.from, route.to]);
    const pair = routeKey(from, to);
    const step = branch.nextStep("allow", pair);
    const replaces = !this.#granted.has(pair);
    const grant = {
      type: "allow",
      from,
      to,
      both,
      purpose,
      maxMessages,
      timeoutMs,
      assumeAfterMs,
      stage,
      child: callKey,
      step,
      replaces,
    } as const;
    // If the record shows that the route was closed later, opening it now would briefly show the
    // holder a route that nobody can use.
    const closedLater = this.#deps.replay.immediate(
      branch,
      { kind: "allow", id: step },
      { restore: ({ over }) => over, work: () => false },
    );
    if (closedLater) this.#deferred.add(grant);
    else {
      if (replaces) this.#granted.set(pair, step);
      await this.#deps.writer.submitOrThrow(grant);
    }
  }

  /**
   * Opens the deferred routes that the code has not closed after all: those of `agent`, or else
   * all.
   */
  async grantDeferred(agent?: string): Promise<void> {
    const { writer, runScope } = this.#deps;
    for (const grant of this.#deferred) {
      if (agent !== undefined && agent !== grant.from && agent !== grant.to) continue;
      this.#deferred.delete(grant);
      if (runScope.end || !isUnderWay(writer.state, grant)) continue;
      // Refused if an end has been closed or released again, or a later grant stands.
      await writer.submit({ ...grant, replaces: false });
    }
  }

  #checkWorktrees(ends: readonly (RouteEnd | undefined)[]): void {
    for (const end of ends) {
      const cwd = end && this.#ends.get(end)?.cwd;
      if (cwd === undefined || this.#deps.worktrees.containing(cwd)) continue;
      throw misuse(
        `\`assume\` needs ${end?.key} to work in a worktree, because awf undoes overruled work by restoring one. Open the agent with the \`cwd\` of a wf.worktree, or leave out \`assume\`.`,
      );
    }
  }
}

function delayOf(assume: RouteSpec["assume"]): number | undefined {
  if (assume === undefined || assume === false) return undefined;
  if (assume === true) return 0;
  if (typeof assume !== "object" || assume === null)
    throw misuse(`A route's \`assume\` is true, or a delay such as { after: "10m" }.`);
  checkOptions("A route's `assume`", assume, ["after"]);
  return parseDuration(assume.after, "The route's `assume.after`");
}
