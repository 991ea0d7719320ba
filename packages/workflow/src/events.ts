import * as z from "zod";
import type { AnySchema, OutputOf, Schema } from "./schema.ts";

/** The zod schema of each event, by the event's name. */
export type EventSchemas = Readonly<Record<string, Schema>>;
/** The schema of each event, by the event's name: zod, TypeBox or JSON Schema. */
export type AnyEventSchemas = Readonly<Record<string, AnySchema>>;
/** The events of a workflow that declares none. */
export type NoEvents = Record<never, Schema>;

/**
 * The schema of a participant's message. Declare it as the event `"{key}:reply"`, and your code can
 * wait for that participant in `wf.race` or `wf.select`.
 *
 * @example
 * ```ts
 * const events = { "owner:reply": ParticipantReply };
 * ```
 */
export const ParticipantReply: z.ZodObject<{
  /** The message. */
  text: z.ZodString;
  /** Who wrote the message, if the sender said. */
  author: z.ZodOptional<z.ZodString>;
}> = z.object({
  text: z.string(),
  author: z.string().optional(),
});

/** An event that a run has received. Test `name` to narrow the type of `data`. */
export type WorkflowEvent<
  Events extends AnyEventSchemas,
  Name extends keyof Events = keyof Events,
> = {
  [Each in Name]: {
    /** The id that the sender gave to the event, or else one that awf made up. */
    readonly id: string;
    /** The event's name in the workflow's `events`. */
    readonly name: Each;
    /** The event's data, parsed by its schema. */
    readonly data: OutputOf<Events[Each]>;
    /** The sender: `command`, `test`, or the name of the run that called `wf.emit`. */
    readonly from: string;
    /** When the run accepted the event, in milliseconds since the epoch. */
    readonly at: number;
  };
}[Name];

/** What became of an event that `wf.emit` sent. */
export interface Emitted {
  /**
   * `accepted` means that the event is recorded. `duplicate` means that the run already has an
   * event with this id. `refused` means that the run did not take it, as when it has completed.
   */
  readonly outcome: "accepted" | "duplicate" | "refused";
  /** The reason, if something went wrong. */
  readonly why?: string;
}
