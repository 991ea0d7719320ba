import type { InboxItem, Question } from "@awf/core";

/**
 * What a target can be told of.
 *
 * - `question`: an agent or the workflow waits for a person's answer. This includes a request.
 * - `message`: an agent told a participant something, and needs no answer.
 * - `post`: the workflow posted to a participant.
 * - `held`: a run cannot go on until its operator fixes something.
 * - `failed`: a run failed, timed out or stopped, or was interrupted and will not be woken.
 * - `completed`: a run finished.
 */
export type NotifyOn = "question" | "message" | "post" | "held" | "failed" | "completed";

/**
 * Somewhere to send notifications. Delivery is at least once, and a target that is down is tried
 * again later.
 *
 * @example
 * defineConfig({ notify: [{ url: process.env.NTFY_URL, format: "ntfy", quiet: "23:00-07:00" }] })
 */
export type NotifyTarget = (UrlTarget | CommandTarget | DesktopTarget | FunctionTarget) & {
  /** All but `message` by default. */
  readonly on?: readonly NotifyOn[];
  /** Local hours, such as `"23:00-07:00"`. What happens in them comes afterwards, as one digest. */
  readonly quiet?: string;
};

interface UrlTarget {
  /** Gets a POST. In a process where this is undefined, notifications wait for one where it is set. */
  readonly url: string | undefined;
  /** `"json"`, the default, sends the {@link NotifyItem}. */
  readonly format?: "json" | "ntfy" | "slack" | "discord";
  readonly headers?: Readonly<Record<string, string | undefined>>;
}

interface CommandTarget {
  /**
   * A program and its arguments, run in the project's folder with no shell. It reads the
   * {@link NotifyItem} as JSON on standard input, and exits with 0 once that is delivered.
   */
  readonly command: readonly string[];
}

interface DesktopTarget {
  /** Uses `osascript` on macOS and `notify-send` on Linux. */
  readonly desktop: true;
}

interface FunctionTarget {
  /** Throw to be called again later. `signal` aborts when awf stops waiting for the call. */
  send(item: NotifyItem, options: { readonly signal: AbortSignal }): unknown;
}

/** What a target is sent. Later versions add kinds and fields: ignore those that you do not know. */
export type NotifyItem =
  | RunNotifyItem
  | (Summarised & {
      readonly kind: "digest";
      readonly items: readonly RunNotifyItem[];
      /** The shell command that gives the report. */
      readonly command?: string;
    })
  /** From `awf notify --test`. */
  | (Summarised & { readonly kind: "test" });

/** News of one run. If an inbox item is sent twice, it has the same `cursor` both times. */
export type RunNotifyItem = (InboxItem | PromptQuestion) &
  Summarised & {
    readonly on: NotifyOn;
    /** The shell command to run next. Add your answer to a question's, as its last word. */
    readonly command?: string;
    /** A page that answers this question alone, for whoever has it. Needs `serve.origin`. */
    readonly link?: string;
    /** Why a run ended, unless it completed. */
    readonly reason?: string;
    /** The question was answered or expired before this was sent. */
    readonly closed?: true;
  };

/** A question that is up in the terminal of `awf run`, and can be answered only there. */
interface PromptQuestion extends Question {
  readonly kind: "asked";
  readonly ref: string;
  readonly id: string;
  readonly from: string;
}

interface Summarised {
  readonly v: 1;
  /** ISO 8601. */
  readonly at: string;
  /** One line for a person. It may hold an agent's words. */
  readonly summary: string;
}
