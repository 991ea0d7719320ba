import type { Scope } from "../scopes/scope.ts";
import { ScopeEnd } from "../scopes/scope-end.ts";

/** An item whose function is not called again until `release`. */
export interface HeldItem {
  /** Resolves once the calls of its old function have wound down. */
  readonly stopped: Promise<unknown>;
  release(): void;
}

interface ListTerms {
  /**
   * Whether the list has this item, and neither a failure nor the record has settled how the list
   * ends.
   */
  mayRewind(item: string): boolean;
  /** Gives an item that has ended a slot again. */
  requeue(item: string): void;
}

/**
 * What a rewind needs of a `parallel` that has not yet returned. Items are named by their paths.
 */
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

  /** Notes that the item has ended and left its slot. */
  ended(item: string): void {
    this.#ended.add(item);
  }

  wasHeld(item: string): boolean {
    return this.#holds.has(item);
  }

  /** A wait for the release of the item, if a rewind holds it. Ask again once it resolves. */
  nextRelease(item: string): Promise<void> | undefined {
    return this.#holds.get(item)?.values().next().value;
  }

  /** Holds the item for a rewind, and ends its scope if it is running. */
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
