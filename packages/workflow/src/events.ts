import type { Duration } from "@awf/core";
import * as z from "zod";
import type { Outcome, TurnHandle } from "./agent.ts";
import type { Workflow } from "./define-workflow.ts";
import type { Participant } from "./routes.ts";
import type { AnySchema, InputOf, OutputOf, Schema } from "./schema.ts";

export type EventSchemas = Readonly<Record<string, Schema>>;
/** As `EventSchemas`, with schemas of any kind. */
export type AnyEventSchemas = Readonly<Record<string, AnySchema>>;
export type NoEvents = Record<never, Schema>;

/** The schema to declare for `"{key}:reply"`, which sends a participant's messages to the code. */
export const ParticipantReply: z.ZodObject<{
  text: z.ZodString;
  author: z.ZodOptional<z.ZodString>;
}> = z.object({
  text: z.string(),
  author: z.string().optional(),
});

export type WorkflowEvent<
  Events extends AnyEventSchemas,
  Name extends keyof Events = keyof Events,
> = {
  [Each in Name]: {
    readonly id: string;
    readonly name: Each;
    readonly data: OutputOf<Events[Each]>;
    /** `command`, `test`, or the run that emitted it. */
    readonly from: string;
    /** Milliseconds since the epoch. */
    readonly at: number;
  };
}[Name];

/** A declared event, as a branch of `race` or `select`. */
export interface Signal<Event = unknown> {
  readonly signal: string;
  /** For the compiler only. */
  readonly gives?: Event;
}

export interface Timer {
  readonly name: string;
  /** When it fires, in milliseconds since the epoch. */
  readonly at: number;
  /** It fires in no wait from now on, in this attempt or a later one. */
  cancel(): void;
}

export type Source = Signal | Timer | Participant;

export type Given<Branch> =
  Branch extends Signal<infer Event>
    ? Event
    : Branch extends Participant
      ? {
          readonly text: string;
          readonly author?: string;
          readonly id: string;
          readonly at: number;
        }
      : Branch extends TurnHandle<infer Value>
        ? { readonly outcome: Outcome<Value> }
        : { readonly at: number };

/** Narrows on `key`, and on the presence of the branch's own field. */
export type Won<Branches> = {
  [Key in keyof Branches]: { readonly key: Key } & {
    readonly [Same in Key]: Given<Branches[Key]>;
  } & {
    readonly [Other in Exclude<keyof Branches, Key>]?: undefined;
  };
}[keyof Branches];

export interface WaitOptions {
  /** What the run is shown to be waiting for, if it parks here. */
  readonly label?: string;
}

export interface RaceOptions extends WaitOptions {
  /**
   * `false` lets the turns that lose go on, to be awaited or raced again.
   *
   * @example
   * await wf.race("progress", { fix, slow: "30m" }, { cancelLosers: false });
   */
  readonly cancelLosers?: boolean;
}

export interface Emitted {
  readonly outcome: "accepted" | "duplicate" | "refused";
  readonly why?: string;
}

/** The part of `wf` that waits for what is outside the run. */
export interface Waits<Events extends AnyEventSchemas> {
  /** The event that created the run, if one did. A wait gives it too, as its first. */
  readonly started: WorkflowEvent<Events> | undefined;
  /**
   * Acknowledges the last batch, and gives the events since. Each batch starts a fresh branch, and
   * one that was not acknowledged comes again. For one loop, outside any stage.
   */
  receive(options?: WaitOptions): Promise<WorkflowEvent<Events>[]>;
  /** As `receive`, one at a time and from these sources only. Ends once none can fire again. */
  select<Branches extends Readonly<Record<string, Source>>>(
    branches: Branches,
    options?: WaitOptions,
  ): AsyncIterable<Won<Branches>>;
  /**
   * The first branch to fire. Other events stay in the mailbox. A turn from `agent.start` that
   * loses is cancelled, and has stopped by the time that this resolves.
   */
  race<const Branches extends Readonly<Record<string, Source | TurnHandle<unknown> | Duration>>>(
    name: string,
    branches: Branches,
    options?: RaceOptions,
  ): Promise<Won<Branches>>;
  signal<Name extends keyof Events & string>(name: Name): Signal<WorkflowEvent<Events, Name>>;
  /** The time is recorded the first time, so it holds across attempts. */
  timer(name: string, when: Duration | Date): Timer;
  /** Waits for what is left of a recorded time. */
  sleep(name: string, until: Duration | Date): Promise<void>;
  /** Sends an event to a run of `workflow`, creating the run if the event may start one. */
  emit<Theirs extends AnyEventSchemas, Name extends keyof Theirs & string>(
    workflow: Pick<Workflow, "meta"> & { readonly events?: Theirs },
    id: string,
    name: Name,
    data: NoInfer<InputOf<Theirs[Name]>>,
    options?: { readonly eventId?: string },
  ): Promise<Emitted>;
}
