import type { Duration } from "@awf/core";
import type { Outcome, TurnHandle } from "./agent.ts";
import type { AnyEventSchemas, Emitted, WorkflowEvent } from "./events.ts";
import type { WorkflowMeta } from "./meta.ts";
import type { Participant } from "./participant.ts";
import type { InputOf } from "./schema.ts";

/** A declared event, to wait for in `wf.race` or `wf.select`. `wf.signal` makes one. */
export interface Signal<Event = unknown> {
  /** The event's name. */
  readonly signal: string;
  /** Carries the event's type for TypeScript. It has no value at run time. */
  readonly gives?: Event;
}

/** A recorded time, to wait for in `wf.race` or `wf.select`. `wf.timer` makes one. */
export interface Timer {
  /** The name that you gave to `wf.timer`. */
  readonly name: string;
  /** When the timer fires, in milliseconds since the epoch. */
  readonly at: number;
  /** Stops the timer from firing, in this attempt and in later ones. */
  cancel(): void;
}

/**
 * Something that `wf.race` and `wf.select` can wait for: an event, a timer or a participant. To
 * wait for a participant, declare the event `"{key}:reply": ParticipantReply`.
 */
export type Source = Signal | Timer | Participant;

/** The value that a choice of `wf.race` or `wf.select` gives when it wins. */
export type Given<Branch> =
  Branch extends Signal<infer Event>
    ? Event
    : Branch extends Participant
      ? {
          /** The participant's message. */
          readonly text: string;
          /** Who wrote the message, if the sender said. */
          readonly author?: string;
          /** The id of the reply's event. */
          readonly id: string;
          /** When the reply came, in milliseconds since the epoch. */
          readonly at: number;
        }
      : Branch extends TurnHandle<infer Value>
        ? {
            /** How the agent's task ended. */
            readonly outcome: Outcome<Value>;
          }
        : {
            /** The timer's time, in milliseconds since the epoch. */
            readonly at: number;
          };

/**
 * The winner of a `wf.race` or `wf.select`. The winner's value is under its own name, and the other
 * names are `undefined`. Test either `won.key` or `won.someName` to narrow the type.
 */
export type Won<Branches> = {
  [Key in keyof Branches]: {
    /** The name of the choice that won. */
    readonly key: Key;
  } & {
    readonly [Same in Key]: Given<Branches[Key]>;
  } & {
    readonly [Other in Exclude<keyof Branches, Key>]?: undefined;
  };
}[keyof Branches];

/** The options of `wf.select` and `wf.receive`. */
export interface WaitOptions {
  /** The text that awf shows for what the run is waiting on, if it parks here. */
  readonly label?: string;
}

/** The options of `wf.race`. */
export interface RaceOptions extends WaitOptions {
  /**
   * Give `false` to let the tasks that lose go on, so that you can await or race them again.
   * Default: `true`.
   *
   * @example
   * ```ts
   * await wf.race("progress", { task, slow: "30m" }, { cancelLosers: false });
   * ```
   */
  readonly cancelLosers?: boolean;
}

/** The members of `wf` for events and timers. */
export interface Waits<Events extends AnyEventSchemas> {
  /** The event that created the run, if one did. The first wait returns this event too. */
  readonly started: WorkflowEvent<Events> | undefined;
  /**
   * Waits for events, and resolves to all that have come since the last call. Call it in one loop,
   * outside any stage.
   *
   * Each call marks the previous batch as handled, and a wake skips handled batches. If the run is
   * interrupted during a batch, the next attempt gets that batch again.
   *
   * @example
   * ```ts
   * for (;;) {
   *   const events = await wf.receive();
   *   if (events.some((event) => event.name === "closed")) break;
   *   await dev.run({ prompt: `Fix these failures: ${JSON.stringify(events)}` });
   * }
   * ```
   */
  receive(options?: WaitOptions): Promise<WorkflowEvent<Events>[]>;
  /**
   * Loops over events, timers and participants' replies, one at a time. The loop ends when none of
   * them can fire again. Use it in one loop, outside any stage.
   *
   * A wake skips the finished passes of the loop, so keep any count in `wf.state`.
   *
   * @example
   * ```ts
   * const sources = { failed: wf.signal("ci-failed"), closed: wf.signal("closed") };
   * for await (const won of wf.select(sources)) {
   *   if (won.closed) break;
   *   await dev.run({ prompt: `Fix this CI failure:\n${won.failed.data.log}` });
   * }
   * ```
   */
  select<Branches extends Readonly<Record<string, Source>>>(
    branches: Branches,
    options?: WaitOptions,
  ): AsyncIterable<Won<Branches>>;
  /**
   * Waits for the first of several events, timers, durations, participants or tasks, and records
   * the winner. Other events stay queued for a later wait. A task from `agent.start` that loses is
   * cancelled, and has stopped by the time this resolves.
   *
   * To wait for a participant, declare the event `"{key}:reply": ParticipantReply`.
   *
   * @example
   * ```ts
   * const won = await wf.race("decision", { lead, timeout: "1d" });
   * wf.log(won.lead ? won.lead.text : "Nobody answered.");
   * ```
   */
  race<const Branches extends Readonly<Record<string, Source | TurnHandle<unknown> | Duration>>>(
    name: string,
    branches: Branches,
    options?: RaceOptions,
  ): Promise<Won<Branches>>;
  /** Names one of the workflow's `events`, to wait for in `race` or `select`. */
  signal<Name extends keyof Events & string>(name: Name): Signal<WorkflowEvent<Events, Name>>;
  /**
   * Sets a timer that fires once, to wait for in `race` or `select`. awf records the time, so a
   * later attempt does not restart the timer.
   *
   * @example
   * ```ts
   * const deadline = wf.timer("deadline", "7d");
   * const won = await wf.race("decision", { closed: wf.signal("closed"), deadline });
   * ```
   */
  timer(name: string, when: Duration | Date): Timer;
  /**
   * Waits for a duration, or until a date. awf records the end time, so a later attempt waits only
   * for what is left.
   *
   * @example
   * ```ts
   * await wf.sleep("cool-off", "30m");
   * ```
   */
  sleep(name: string, until: Duration | Date): Promise<void>;
  /**
   * Sends an event to the run `id` of another workflow. If that run does not exist and the event
   * may start one, this creates it. A replay does not send the event again.
   *
   * @example
   * ```ts
   * await wf.emit(ciFixer, "pr-42", "ci-failed", { log: "1 test failed" });
   * ```
   */
  emit<Theirs extends AnyEventSchemas, Name extends keyof Theirs & string>(
    workflow: {
      /** The other workflow's `meta`. */
      readonly meta: WorkflowMeta;
      /** The events that the other workflow declares. */
      readonly events?: Theirs;
    },
    id: string,
    name: Name,
    data: NoInfer<InputOf<Theirs[Name]>>,
    options?: {
      /** Your own id for the event. A second event with this id is a `duplicate`. */
      readonly eventId?: string;
    },
  ): Promise<Emitted>;
}
