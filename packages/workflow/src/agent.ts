import type { PassedCheck, ToolCall, Usage } from "@awf/core";
import type { Awaitable } from "./awaitable.ts";
import type { Check } from "./check.ts";
import type { AgentEvent, Moment, Verdict } from "./observing.ts";
import type { Ask } from "./questions.ts";
import type { AnySchema, OutputOf } from "./schema.ts";
import type { Timeout } from "./timeout.ts";

/** The options of `agent.run` and `agent.start`. */
export interface RunOptions {
  /** The task. awf adds instructions that tell the agent how to hand back a result. */
  readonly prompt: string;
  /**
   * Files to attach, relative to `wf.cwd`. The model sees an image, and gets the path of any other
   * file. At most 20.
   */
  readonly files?: readonly string[];
  /**
   * Limits the agent's working time, after which the outcome is `timed-out`. Time spent waiting for
   * a person does not count. Default: no limit.
   */
  readonly timeout?: Timeout;
  /** A name for the task, shown in `wf.usage()`. */
  readonly label?: string;
  /**
   * The reminder that awf sends, once, if the agent ends its turn with no result. Give your own
   * words, or `false` for no reminder. Default: awf's own words.
   */
  readonly nudge?:
    | boolean
    | string
    | {
        /** The reminder's words. */
        readonly prompt: string;
      };
  /**
   * A command or function that must pass before the result counts. It runs in the agent's folder.
   * If the check fails, the agent gets the output as its next turn. If the last try fails too, the
   * outcome is `blocked`.
   *
   * @example
   * ```ts
   * await dev.run({ prompt: "Fix the parser.", check: "npm test", mustChange: true });
   * ```
   */
  readonly check?: Check;
  /** Sends the agent back to work if no file has changed. Needs a git repository. */
  readonly mustChange?: boolean;
}

/**
 * How an agent's task ended. Test `answered` first: you then have either `value` or `reason`.
 *
 * @example
 * ```ts
 * const { outcome } = await dev.run({ prompt: "Summarise the README." });
 * if (!outcome.answered) return wf.stop(outcome.reason);
 * wf.log(outcome.value);
 * ```
 */
export type Outcome<Value> = {
  /** The tokens and cost of all the task's turns. */
  readonly usage: Usage;
  /** The agent's calls to the workflow's `tools` during the task. */
  readonly toolCalls: readonly ToolCall[];
  /**
   * The alias or harness that did the work, or the last one if the agent fell back. Absent if no
   * turn started.
   */
  readonly runtime?: string;
} & (
  | {
      /** The agent handed back a result. */
      readonly kind: "answered";
      /** Whether there is a `value`. */
      readonly answered: true;
      /** The result: the schema's output, or a string if the task had no schema. */
      readonly value: Value;
      /** The check that the result passed, if the task had a `check`. */
      readonly check?: PassedCheck;
    }
  | {
      /**
       * Why there is no result.
       *
       * - `unanswered`: the agent stopped without a result that fits the schema.
       * - `blocked`: the agent was kept from finishing, as by a hook or a check that kept failing.
       * - `timed-out`: the task's `timeout` passed.
       * - `cancelled`: the task was cancelled, or the agent was closed.
       */
      readonly kind: "unanswered" | "blocked" | "timed-out" | "cancelled";
      /** Whether there is a `value`. */
      readonly answered: false;
      /** What went wrong, in words for a person. */
      readonly reason: string;
    }
  | {
      /** The harness or the model's API failed. */
      readonly kind: "failed";
      /** Whether there is a `value`. */
      readonly answered: false;
      /** What went wrong, in words for a person. */
      readonly reason: string;
      /** True if the same task may work later, as after a rate limit, an overload or a crash. */
      readonly retryable: boolean;
      /** When to try again, if the harness said so, in milliseconds since the epoch. */
      readonly retryAt?: number;
      /** The command to run to log in, if a missing login caused the failure. */
      readonly login?: string;
    }
);

/**
 * A task that `agent.start` has begun. Await the handle to get what `agent.run` gives, or pass it
 * to `wf.race`. The task is cancelled when the stage, item or pass of the event loop that started
 * it ends.
 */
export interface TurnHandle<Value = string>
  extends Pick<
    Promise<{
      /** How the task ended. */
      outcome: Outcome<Value>;
    }>,
    "then" | "catch" | "finally"
  > {
  /**
   * Stops the turn, its commands and its check, and withdraws its open questions. The outcome is
   * then `cancelled`, unless the turn already has one. The agent stays open, in the same session.
   * Resolves once the turn has stopped, and never rejects.
   *
   * @example
   * ```ts
   * const notes = dev.start({ prompt: "Draft the release notes." });
   * if (!(await wf.exec("npm test")).ok) await notes.cancel("the tests failed");
   * ```
   */
  cancel(reason?: string): Promise<void>;
}

/** One conversation with a coding assistant. `wf.agents.open` gives you an agent. */
export interface Agent {
  /** The key that you gave to `wf.agents.open`. */
  readonly key: string;
  /**
   * The agent's full key in the run. It equals `key`, except in a child workflow: `auth/reviewer`
   * if the child `auth` opened the agent.
   */
  readonly id: string;
  /**
   * Who answers the agent's own questions, such as a request for permission. Assign a function or a
   * participant. Default: the person at the terminal, if there is one.
   *
   * @example
   * ```ts
   * dev.ask = ({ options }) => options[0] ?? null;
   * ```
   */
  ask?: Ask | null;
  /**
   * Calls `watcher` with what the agent says and does. If the watcher throws, awf logs the error
   * and the run goes on.
   *
   * @returns A function that unsubscribes.
   *
   * @example
   * ```ts
   * dev.watch((agent, _session, event) => {
   *   if (event.kind === "asks") wf.log(`${agent.key} asks: ${event.text}`);
   * });
   * ```
   */
  watch(watcher: Watcher): () => void;
  /** Lets your code refuse a prompt, a permission or the end of a turn. */
  readonly hooks: {
    /**
     * Calls `hook` at each such moment. If the hook throws, awf logs the error and carries on
     * with no verdict.
     *
     * @returns A function that unsubscribes.
     *
     * @throws For `PERMISSION_REQUEST`, if the agent's harness never asks for permission.
     *
     * @example
     * ```ts
     * dev.hooks.on(Moment.PERMISSION_REQUEST, ({ said }) =>
     *   said.startsWith("WebFetch") ? { refused: true, because: "Stay offline." } : undefined,
     * );
     * ```
     */
    on(moment: Moment, hook: Hook): () => void;
  };
  /**
   * Gives the agent a task, and resolves to its outcome, whose `value` fits `schema`. An agent does
   * its tasks in order, in one conversation. A replay returns the recorded outcome.
   *
   * A task that fails does not throw, so test `outcome.answered`. The call rejects only if an
   * option is wrong, or if the enclosing stage, item or run has ended.
   *
   * @example
   * ```ts
   * const { outcome } = await dev.run({
   *   prompt: "Review the last commit.",
   *   schema: z.object({ approved: z.boolean() }),
   *   timeout: "10m",
   * });
   * if (outcome.answered && outcome.value.approved) wf.log("Approved.");
   * ```
   */
  run<const S extends AnySchema>(
    options: RunOptions & {
      /**
       * Describes the result. If a result does not fit, awf refuses it and the agent tries again.
       */
      readonly schema: S;
    },
  ): Promise<{
    /** How the task ended. */
    outcome: Outcome<OutputOf<S>>;
  }>;
  /**
   * Gives the agent a task, and resolves to its outcome, whose `value` is text. Add `schema` for a
   * typed value. An agent does its tasks in order, in one conversation. A replay returns the
   * recorded outcome.
   *
   * A task that fails does not throw, so test `outcome.answered`. The call rejects only if an
   * option is wrong, or if the enclosing stage, item or run has ended.
   *
   * @example
   * ```ts
   * const { outcome } = await dev.run({ prompt: "Fix the parser.", check: "npm test" });
   * if (!outcome.answered) throw new Error(outcome.reason);
   * ```
   */
  run(options: RunOptions & { readonly schema?: undefined }): Promise<{
    /** How the task ended. */
    outcome: Outcome<string>;
  }>;
  /**
   * Starts a task as `run` does, but returns a handle at once. Use the handle to await, cancel or
   * race the task. The outcome's `value` fits `schema`.
   *
   * @example
   * ```ts
   * const review = dev.start({ prompt: "Review it.", schema: z.object({ ok: z.boolean() }) });
   * await wf.exec("npm run build");
   * const { outcome } = await review;
   * ```
   */
  start<const S extends AnySchema>(
    options: RunOptions & {
      /**
       * Describes the result. If a result does not fit, awf refuses it and the agent tries again.
       */
      readonly schema: S;
    },
  ): TurnHandle<OutputOf<S>>;
  /**
   * Starts a task as `run` does, but returns a handle at once. Use the handle to await, cancel or
   * race the task.
   *
   * @example
   * ```ts
   * const fix = dev.start({ prompt: "Fix the build." });
   * const won = await wf.race("fix", { fix, closed: wf.signal("closed") });
   * if (won.closed) return "dropped";
   * ```
   */
  start(options: RunOptions & { readonly schema?: undefined }): TurnHandle<string>;
  /**
   * Changes the model or the effort of later turns, in the same session. Waits for the agent's
   * earlier tasks to finish. Rejects if the harness cannot make the change.
   *
   * @example
   * ```ts
   * await dev.set({ effort: "high" });
   * ```
   */
  set(change: {
    /** The new model, as the harness names it. */
    readonly model?: string;
    /** The new reasoning effort, as the harness names it. */
    readonly effort?: string;
  }): Promise<void>;
  /**
   * Has the harness summarise the conversation, to free up context. Waits for the agent's earlier
   * tasks to finish. Rejects if the harness cannot compact.
   */
  compact(options?: {
    /** Says what the summary should keep. */
    readonly prompt?: string;
  }): Promise<void>;
  /**
   * Opens a new agent with this agent's options and a copy of its conversation, but none of its
   * routes. Waits for the agent's earlier tasks to finish. Rejects if the harness cannot fork.
   *
   * @example
   * ```ts
   * const critic = await dev.fork({ key: "critic", instructions: "Find the flaws in this plan." });
   * ```
   */
  fork(spec: {
    /** The new agent's name in the run. */
    readonly key: string;
    /** More instructions for the new agent, after this agent's own. */
    readonly instructions?: string;
  }): Promise<Agent>;
  /** Ends the agent: cancels its turn, closes its routes and ends its processes. */
  close(reason?: string): Promise<void>;
}

/**
 * The function for `agent.watch`. `session` is the harness's session. It is `null` for an `asks`
 * event, and when no session could be opened.
 */
export type Watcher = (
  agent: Agent,
  session: {
    /** The harness's id for the session. */
    readonly id: string;
  } | null,
  event: AgentEvent,
) => unknown;

/** What a hook is called with. */
export interface Occasion {
  /** The agent that the hook is registered on. */
  readonly agent: Agent;
  /** Depending on the moment: the prompt, the tool call, the question or the agent's last words. */
  readonly said: string;
}

/** The function for `agent.hooks.on`. Return nothing to let the agent go on. */
export type Hook =
  ((occasion: Occasion) => Awaitable<Verdict | undefined>) | ((occasion: Occasion) => void);
