import type { Scope } from "../scopes/scope.ts";
import { ScopeEnd } from "../scopes/scope-end.ts";

/** An item whose function is not called again until `release`. */
export interface HeldItem {
  /** Resolves once the calls of its old function have wound down. */
  readonly stopped: Promise<unknown>;
  release(): void;
}

interface ListTerms {
  /** Whether it has this item, and neither a failure nor the record has settled how it ends. */
  mayRewind(item: string): boolean;
  /** Gives an item that has ended a slot again. */
  requeue(item: string): void;
}

/** The items of a `parallel` that has not joined, each by its path, as far as a rewind needs them. */
export class OpenList {
  readonly #terms: ListTerms;
  /** The latest call of each item's function. */
  readonly #runs = new Map<string, { readonly scope: Scope; readonly ended: Promise<unknown> }>();
  readonly #ended = new Set<string>();
  readonly #holds = new Map<string, Set<Promise<void>>>();

  constructor(terms: ListTerms) {
    this.#terms = terms;
  }

  mayRewind(item: string): boolean {
    return this.#terms.mayRewind(item);
  }

  /** `ended` settles once `scope` has wound down. */
  started(item: string, scope: Scope, ended: Promise<unknown>): void {
    this.#runs.set(item, { scope, ended });
  }

  /** The item has left its slot. */
  ended(item: string): void {
    this.#ended.add(item);
  }

  wasHeld(item: string): boolean {
    return this.#holds.has(item);
  }

  /** Nothing if no rewind holds the item. Ask again once it resolves. */
  nextRelease(item: string): Promise<void> | undefined {
    return this.#holds.get(item)?.values().next().value;
  }

  /** Ends the item's scope, if it is running. */
  hold(item: string): HeldItem {
    const holds = this.#holds.get(item) ?? new Set();
    let release = (): void => undefined;
    const released = new Promise<void>((resolve) => {
      release = () => {
        holds.delete(released);
        resolve();
      };
    });
    this.#holds.set(item, holds.add(released));
    const run = this.#runs.get(item);
    run?.scope.branch.markRewound();
    run?.scope.abort(new ScopeEnd("rewound", "the item is being done again"));
    if (this.#ended.delete(item)) this.#terms.requeue(item);
    return { stopped: Promise.allSettled([run?.ended]), release };
  }
}
