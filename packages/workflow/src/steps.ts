import type { Awaitable } from "./awaitable.ts";
import type { Timeout } from "./timeout.ts";

/** The options of `wf.parallel`. */
export interface ParallelOptions<Item = unknown> {
  /**
   * Names each item. awf finds an item's recorded work by its key, so the list may grow or change
   * order between attempts. A key must be unique in its list, and have at most 200 characters.
   * Default: the item's index.
   */
  key?(item: Item): string;
  /** How many items run at once. Default: all of them. */
  readonly concurrency?: number;
  /**
   * A name for the list. If your code makes a list only sometimes, a label lets awf tell it from
   * the others.
   */
  readonly label?: string;
  /**
   * A time limit for the whole list. When it passes, the items that are still running are
   * cancelled, with an error whose `code` is `"timed-out"`.
   */
  readonly timeout?: Timeout;
}

/** The result of one item of `wf.parallel` with `settle: true`. */
export type Settled<Value> =
  | {
      /** The item returned. */
      readonly ok: true;
      /** What the item returned. */
      readonly value: Value;
    }
  | {
      /** The item threw. */
      readonly ok: false;
      /** What the item threw. */
      readonly error: Error;
    };

/** The options of `wf.stage`. */
export interface StageOptions<Value> {
  /** One line about the stage's value, for the progress view. */
  readonly summary?: string | ((value: Value) => string);
  /**
   * A time limit. When it passes, awf cancels the stage and rejects with the `code` `"timed-out"`.
   */
  readonly timeout?: Timeout;
}

/** The options of `wf.call`. */
export interface CallOptions {
  /**
   * The call's name, which must be unique. awf puts it in front of each name that the child
   * chooses, as in `auth/reviewer`. Default: the child workflow's name.
   */
  readonly key?: string;
}

/** The last parameters of `wf.call`. You may leave out `args` if the child needs none. */
export type CallArguments<Args> =
  Record<never, never> extends Args
    ? [args?: Args, options?: CallOptions]
    : [args: Args, options?: CallOptions];

/** A class that extends `Error`. */
export type ErrorClass = abstract new (...given: never[]) => Error;

/** The options of `wf.step`. */
export interface StepOptions {
  /**
   * Error classes that the step may throw. List them so that `instanceof` still works when a later
   * attempt replays the error.
   */
  readonly errors?: readonly ErrorClass[];
  /**
   * Says that the step changes nothing outside a worktree. The step may then run before an agent's
   * assumption is confirmed. Default: `false`.
   */
  readonly undoable?: boolean;
}

/** The function that a stage or a step runs. */
export type Work<Value> = (context: {
  /** Aborts when the enclosing stage, item or run ends. Pass it to any slow work. */
  readonly signal: AbortSignal;
}) => Awaitable<Value>;
