import { type CommandOf, parseDuration, routeKey } from "@awf/core";
import type { RouteSpec } from "@awf/workflow";
import type { AttemptParts } from "./attempt-parts.ts";
import { checkOptions, misuse } from "./misuse.ts";
import type { Scope } from "./scopes/scope.ts";

/** `wf.messages.allow`. */
export class Grants {
  readonly #parts: AttemptParts;
  readonly #ends = new WeakSet<object>();
  /** The pairs that this attempt's code has granted a route. */
  readonly #granted = new Set<string>();
  /** Replayed grants of routes that the code went on to close, as it probably will again. */
  readonly #deferred = new Set<CommandOf<"allow">>();

  constructor(parts: AttemptParts) {
    this.#parts = parts;
    if (parts.ledger.attempt > 1)
      parts.replay.caughtUp.then(() => this.grantDeferred()).catch(parts.fail);
  }

  /** Lets an agent or participant of this attempt be the end of a route. */
  admit(end: object): void {
    this.#ends.add(end);
  }

  async allow({ stage, branch }: Scope, route: RouteSpec): Promise<void> {
    const known = ["from", "to", "between", "purpose", "maxMessages", "timeout"];
    checkOptions("wf.messages.allow", route, known);
    const { between, purpose, maxMessages, timeout = false } = route;
    const both = between !== undefined;
    if (both ? between.length !== 2 || route.from || route.to : !route.from || !route.to) {
      throw misuse("A route is either { from, to } or { between: [a, b] }.");
    }
    const [from = "", to = ""] = (between ?? [route.from, route.to]).map((end) => {
      if (end && this.#ends.has(end)) return end.key;
      throw misuse(
        `${JSON.stringify(end?.key ?? end)} is not an agent that this workflow opened, or a participant that it connected. Pass what wf.agents.open or wf.participants.connect gave you.`,
      );
    });
    const timeoutMs = timeout === false ? undefined : parseDuration(timeout, "The route's timeout");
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
      stage,
      step,
      replaces,
    } as const;
    // Opening it only to close it would show the holder a route that nobody can use.
    if (this.#parts.replay.recall(branch, step)?.over) this.#deferred.add(grant);
    else {
      this.#granted.add(pair);
      await this.#parts.ledger.write(grant);
    }
  }

  /** Opens the deferred routes, of one agent or of all, that the code has not closed after all. */
  async grantDeferred(agent?: string): Promise<void> {
    const { ledger, scope } = this.#parts;
    for (const grant of this.#deferred) {
      if (agent !== undefined && agent !== grant.from && agent !== grant.to) continue;
      this.#deferred.delete(grant);
      if (scope.end || (grant.stage ?? ledger.state.stage) !== ledger.state.stage) continue;
      // Refused if an end has been closed or released again, or a later grant stands.
      await ledger.ask({ ...grant, replaces: false });
    }
  }
}
