import type { InboxItem, Question } from "@awf/core";

/**
 * The kinds of news that a notification target can receive.
 *
 * - `question`: an agent or the workflow waits for a person's answer.
 * - `message`: an agent told a participant something, and needs no answer.
 * - `post`: the workflow posted to a participant.
 * - `held`: a run cannot go on until you fix something.
 * - `failed`: a run failed, timed out or stopped, or was interrupted and will not be woken.
 * - `completed`: a run finished.
 */
export type NotifyOn = "question" | "message" | "post" | "held" | "failed" | "completed";

/**
 * Somewhere to send notifications: a URL, a command, the desktop or a function. Each notification
 * is delivered at least once. If a target is down, awf tries again later.
 *
 * @example
 * ```ts
 * defineConfig({ notify: [{ url: process.env.NTFY_URL, format: "ntfy", quiet: "23:00-07:00" }] });
 * ```
 */
export type NotifyTarget = (UrlTarget | CommandTarget | DesktopTarget | FunctionTarget) & {
  /** The kinds of news to send. Default: all but `message`. */
  readonly on?: readonly NotifyOn[];
  /**
   * Quiet hours in local time, such as `"23:00-07:00"`. awf sends the news from those hours
   * afterwards, as one digest.
   */
  readonly quiet?: string;
};

/** Sends each notification as an HTTP POST. */
interface UrlTarget {
  /**
   * The address to post to. If this is `undefined`, as when a variable is not set, notifications
   * wait for a process in which it is defined.
   */
  readonly url: string | undefined;
  /** The format of the body. `"json"`, the default, sends the {@link NotifyItem}. */
  readonly format?: "json" | "ntfy" | "slack" | "discord";
  /** Headers for each request, such as `Authorization`. */
  readonly headers?: Readonly<Record<string, string | undefined>>;
}

/** Runs a program for each notification. */
interface CommandTarget {
  /**
   * A program and its arguments, run in the project's folder with no shell. It reads the
   * {@link NotifyItem} as JSON on standard input, and exits with 0 once that is delivered.
   */
  readonly command: readonly string[];
}

/** Shows each notification on this machine's desktop. */
interface DesktopTarget {
  /** Uses `osascript` on macOS and `notify-send` on Linux. */
  readonly desktop: true;
}

/** Calls a function of yours with each notification. */
interface FunctionTarget {
  /** Delivers one notification. If this throws, awf calls it again later. */
  send(
    item: NotifyItem,
    options: {
      /** Aborts when awf stops waiting for the call. */
      readonly signal: AbortSignal;
    },
  ): unknown;
}

/** One notification. Later versions add kinds and fields, so ignore any that you do not know. */
export type NotifyItem =
  | RunNotifyItem
  | (Summarised & {
      /** Several notifications in one, as after quiet hours. */
      readonly kind: "digest";
      /** The notifications in the digest. */
      readonly items: readonly RunNotifyItem[];
      /** The shell command that prints the report. */
      readonly command?: string;
    })
  | (Summarised & {
      /** A test, from `awf notify --test`. */
      readonly kind: "test";
    });

/**
 * A notification about one run. An inbox item that is sent twice has the same `cursor` both times.
 */
export type RunNotifyItem = (InboxItem | PromptQuestion) &
  Summarised & {
    /** The kind of news. */
    readonly on: NotifyOn;
    /** The shell command to run next. For a question, add your answer as the last argument. */
    readonly command?: string;
    /**
     * A web page on which anyone with the link can answer this one question. Needs `serve.origin`.
     */
    readonly link?: string;
    /** Why a run ended, unless it completed. */
    readonly reason?: string;
    /** The question was answered or expired before this was sent. */
    readonly closed?: true;
  };

/** A question that is showing in the terminal of `awf run`, and can be answered only there. */
interface PromptQuestion extends Question {
  /** Marks a question in the terminal. */
  readonly kind: "asked";
  /** The run's name, `{workflow}/{id}`. */
  readonly ref: string;
  /** The question's id. */
  readonly id: string;
  /** Who asks. */
  readonly from: string;
}

/** The fields that every notification has. */
interface Summarised {
  /** The version of this format. */
  readonly v: 1;
  /** The time, in ISO 8601. */
  readonly at: string;
  /** One line for a person to read. It may contain an agent's words. */
  readonly summary: string;
}
