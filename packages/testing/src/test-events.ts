import { randomUUID } from "node:crypto";
import {
  type Clock,
  type Duration,
  type Json,
  type Launch,
  parseDuration,
  type RunEvent,
  type RunRecord,
} from "@awf/core";
import { checkOptionNames, eventProblem } from "@awf/engine/internal";
import type { AnyEventSchemas, AnyWorkflow, Emitted, EventSchemas, InputOf } from "@awf/workflow";
import type { TurnRecord } from "./scripts/turn.ts";

/** An event that a test sends to the run. */
export type TestEvent<Events extends AnyEventSchemas = EventSchemas> = {
  [Name in keyof Events & string]: {
    /** One of the workflow's `events`. */
    readonly name: Name;
    /** Data that fits the event's schema. */
    readonly data: InputOf<Events[Name]>;
    /** The event's id. A second event with the same id is a duplicate. Default: a new id. */
    readonly id?: string;
  };
}[keyof Events & string];

/**
 * An event, and when to send it. With neither `after` nor `during`, the event comes when the run
 * has handled the previous one, and waits again.
 */
export type LaterEvent<Events extends AnyEventSchemas = EventSchemas> = TestEvent<Events> &
  (
    | {
        /** Sends the event this long after the test starts, unless the run has ended. */
        readonly after?: Duration;
        readonly during?: undefined;
      }
    | {
        /**
         * Sends the event once a turn has started: `"writer#2"` is the turn of `writer` whose `n`
         * is 2.
         */
        readonly during: `${string}#${number}`;
        readonly after?: undefined;
      }
  );

/** An event that the workflow sent with `wf.emit`. */
export interface TestEmit {
  /** The other workflow's name. */
  readonly workflow: string;
  /** The other run's id. */
  readonly id: string;
  /** The event's name. */
  readonly name: string;
  /** The event's data. */
  readonly data: Json;
  /** The event's id. */
  readonly eventId: string;
}

/**
 * How many events, and how many replies, wait for the run to park before they are sent. Each wake
 * reads the whole record, so with no limit a long list would take minutes.
 */
const MOST_HELD = 50;

/** Sends a test's events to its run, each at its moment, as `awf emit` would. */
export class EventSender {
  readonly #workflow: AnyWorkflow;
  readonly #record: RunRecord;
  readonly #clock: Clock;
  readonly #onFault: (error: Error) => void;
  readonly #during = new Set<LaterEvent>();
  /** One of these is called each time that the run waits. */
  readonly #onWait: (() => void)[] = [];
  readonly #cancels: (() => void)[] = [];
  #heldReplies = 0;

  constructor(
    workflow: AnyWorkflow,
    record: RunRecord,
    clock: Clock,
    onFault: (error: Error) => void,
  ) {
    this.#workflow = workflow;
    this.#record = record;
    this.#clock = clock;
    this.#onFault = onFault;
  }

  /** Rejects on an event that the workflow would never take. */
  async check(where: string, event: TestEvent, timing: readonly string[] = []): Promise<void> {
    checkOptionNames(where, event, ["name", "data", "id", ...timing]);
    const problem = await eventProblem(this.#workflow, event.name, event.data as Json);
    if (problem) throw new Error(`${where}: ${problem}`);
  }

  /** With `launch`, the event creates the run. */
  send({ name, data, id = randomUUID() }: TestEvent, launch?: Launch): Promise<Emitted> {
    return this.deliver({ id, name, data: data as Json, from: "test" }, launch);
  }

  async deliver(event: Omit<RunEvent, "at">, launch?: Launch): Promise<Emitted> {
    const { refusal } = await this.#record.submit({ type: "emit", event, launch });
    if (!refusal) return { outcome: "accepted" };
    if (refusal.code === "duplicate") return { outcome: "duplicate" };
    if (refusal.code === "ended") return { outcome: "refused", why: refusal.error };
    throw new Error(`The event "${event.name}" was refused: ${refusal.error}`);
  }

  async schedule(events: readonly LaterEvent[]): Promise<void> {
    if (!Array.isArray(events)) throw new Error("`events` must be a list. For one, use `event`.");
    const start = this.#clock.now();
    const untimed: (() => void)[] = [];
    for (const [index, event] of events.entries()) {
      const where = `\`events[${index}]\``;
      await this.check(where, event, ["after", "during"]);
      const { after, during } = event;
      if (during === undefined) {
        const send = (): void => void this.send(event).catch(this.#onFault);
        if (after === undefined) untimed.push(send);
        else {
          const delay = parseDuration(after, `${where}'s \`after\``);
          this.#cancels.push(this.#clock.at(start + delay, send));
        }
      } else if (after !== undefined)
        throw new Error(`${where} takes \`after\` or \`during\`, not both.`);
      else if (/^.+#[1-9]\d*$/.test(during)) this.#during.add({ ...event });
      else throw new Error(`${where}: \`during\` names an agent and its turn, as in "writer#2".`);
    }
    this.#onWait.push(...untimed.splice(0, MOST_HELD));
    if (untimed.length === 0) return;
    this.#onWait.push(() => {
      for (const send of untimed) this.#cancels.push(this.#clock.at(this.#clock.now(), send));
    });
  }

  /**
   * Call when the run only waits. Sends the next event that has no time of its own, and returns
   * whether there was one. Sending them one by one makes the run wake for each, as a real run
   * would.
   */
  sendNext(): boolean {
    const send = this.#onWait.shift();
    send?.();
    return send !== undefined;
  }

  /**
   * In an event loop, resolves when the run next waits, since a real reply comes after it has
   * parked.
   */
  async afterPass(): Promise<void> {
    await this.#record.catchUp();
    if (this.#record.state.batches > 0 && this.#heldReplies++ < MOST_HELD)
      await new Promise<void>((resolve) => this.#onWait.unshift(resolve));
  }

  async sendDuring({ agent, n }: TurnRecord): Promise<void> {
    for (const event of this.#during) {
      if (event.during !== `${agent}#${n}`) continue;
      this.#during.delete(event);
      await this.send(event);
    }
  }

  leftOver(): string[] {
    return [...this.#during].map(
      ({ name, during }) => `The event "${name}" was never sent, since ${during} never came.`,
    );
  }

  /** Drops the events whose time has not come. */
  close(): void {
    for (const cancel of this.#cancels) cancel();
  }
}
