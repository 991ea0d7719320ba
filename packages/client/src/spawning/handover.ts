import type { AskedAttempt, Json, JsonObject, LaterAttempt, Launch } from "@awf/core";

/** A launch without the parts that come from the workflow's definition. */
export type BareLaunch = Omit<Launch, "version" | "events">;

interface OfRun {
  readonly runRoot: string;
  readonly ref: string;
}

/** Runs the attempt that follows `after`, as recorded, if the run is still due. */
export interface WakeHandover extends OfRun {
  readonly task: "wake";
  readonly after: number;
  /** How long the process may take to start the attempt. */
  readonly loadMs?: number;
  /** The worker that started the process, and the token of its lease for the attempt. */
  readonly worker?: { readonly name: string; readonly token: string };
}

/** Runs an attempt that the caller has planned. Answers with its number, once that is recorded. */
export interface StartHandover extends OfRun {
  readonly task: "start";
  readonly launch: BareLaunch;
  readonly later?: LaterAttempt;
  readonly timeoutMs?: number;
}

/** Replays the launch's code on a copy of the record, and answers with what would change. */
export type PreviewHandover = OfRun & { readonly launch: BareLaunch } & (
    | { readonly task: "rewind"; readonly asked: AskedAttempt }
    | { readonly task: "upgrade"; readonly dryRun: boolean }
  );

/** What a caller may choose of a new run. Paths are relative to the project. */
export interface NewRun
  extends Pick<
    Launch,
    "rehearse" | "budget" | "maxAgents" | "onLimit" | "placement" | "keepPanes"
  > {
  readonly id?: string;
  readonly args?: JsonObject;
  readonly timeoutMs?: number;
  /** A file, as for `--sandbox`. */
  readonly sandbox?: string;
  readonly remote?: boolean;
}

/** What `awf retry` takes besides the run. */
export interface RetryOrder {
  /** Default: those that failed. */
  readonly items?: readonly string[];
  readonly message?: string;
  readonly clean?: boolean;
  /** Repeat finished steps outside the items, if the retry needs to. */
  readonly yes?: boolean;
}

interface OfRecordedRun {
  readonly ref: string;
  /** The caller's `--cwd`. */
  readonly cwd?: string;
  /** The workflow's file, for error messages. */
  readonly file: string;
}

/**
 * Tasks to do in the project's folder, for a caller that must not load the project's code itself.
 */
export type ProjectHandover = {
  readonly runRoot?: string;
  /** The process is killed if the project's code has not loaded by then. */
  readonly limitMs?: number;
} & (
  | { readonly task: "start-file"; readonly file: string; readonly run: NewRun }
  | {
      readonly task: "start-listed";
      /** The name of one of the configuration's `workflows`. */
      readonly workflow: string;
      readonly id: string;
      readonly args?: JsonObject;
    }
  | {
      readonly task: "emit-listed";
      readonly workflow: string;
      readonly id: string;
      readonly event: { readonly event: string; readonly data: Json; readonly eventId?: string };
      /** Present if the event may create its run. */
      readonly create?: { readonly args: JsonObject };
    }
  | {
      /** Answers with what is wrong with the event, by the schema in `file`. */
      readonly task: "check-event";
      readonly file: string;
      readonly workflow: string;
      readonly event: string;
      readonly data: Json;
    }
  | (OfRecordedRun & { readonly task: "retry-run"; readonly order: RetryOrder })
  | (OfRecordedRun & { readonly task: "upgrade-run"; readonly dryRun: boolean })
);

/**
 * All that an attempt's process is told, as JSON on its standard input. It loads the rest itself.
 * The process may be another version of awf, so this format only ever gains things.
 */
export type Handover = WakeHandover | StartHandover | PreviewHandover | ProjectHandover;

export type Answer<Result> =
  { readonly result: Result } | { readonly code: string; readonly error: string };

/**
 * An answer as an IPC message. The key distinguishes it from messages that the workflow's code
 * sends.
 */
export interface AnswerMessage<Result> {
  readonly awfAnswer: Answer<Result>;
}
