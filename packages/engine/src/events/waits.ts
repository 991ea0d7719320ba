import type {
  AttemptCommand,
  Clock,
  Contender,
  Entry,
  EntryOf,
  RunEvent,
  RunState,
  Winner,
} from "@awf/core";
import { earliest, mayTakeEvents, replierOf, winnerOf } from "@awf/core/internal";
import type { AnyEventSchemas, WaitOptions, WorkflowEvent } from "@awf/workflow";
import { LASTING } from "../assumptions/gate.ts";
import type { Parking } from "../attempt/parking.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Replay } from "../replay/replay.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import { linkedTo, OVER, sleepUntil } from "../scopes/signals.ts";
import { type Arm, canFire } from "./arms.ts";
import { readEvent } from "./declared.ts";
import type { Requests } from "./requests.ts";

export type Won = { readonly key: string } & Record<string, unknown>;

/** An event that the current schemas refuse, in the form of the log entry which reports that. */
export class Skipped {
  readonly message: string;
  readonly skipped: EntryOf<"log">["skipped"];

  constructor({ id, name }: RunEvent, why: string) {
    this.message = `The event ${name} (${id}) is skipped: ${why}`;
    this.skipped = { event: id, why };
  }
}

interface WaitsDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly activity: Activity;
  readonly parking: Pick<Parking, "waitingFor">;
  readonly requests: Pick<Requests, "during">;
  readonly events: AnyEventSchemas;
}

/** Waits for the first of several events, timers and turns, for a race or for the event loop. */
export class Waits {
  readonly #deps: WaitsDeps;

  constructor(deps: WaitsDeps) {
    this.#deps = deps;
  }

  /**
   * Waits until one of `arms` is ready, then submits `command` to take it. Without `arms`, waits
   * for any event.
   */
  async take<Type extends Entry["type"]>(
    scope: Scope,
    type: Type,
    arms: readonly Arm[] | undefined,
    { label }: WaitOptions,
    command: (contenders: Contender[] | undefined) => AttemptCommand,
  ): Promise<EntryOf<Type> | undefined> {
    const { clock, writer, replay, parking, requests } = this.#deps;
    const first = earliestOf(arms);
    // A wake may find the timers of several waits overdue. Going through the clock makes them fire
    // in order.
    if (first !== undefined && first <= clock.now()) await sleepUntil(clock, first, scope.signal);
    for (;;) {
      scope.signal.throwIfAborted();
      const { path } = scope.branch;
      const open = arms?.filter(canFire);
      if (open?.length === 0) return undefined;
      const contenders = (): Contender[] | undefined => open && this.#contendersOf(open, path);
      const winner = (state: RunState): Winner | undefined =>
        winnerOf(state, contenders() ?? [], clock.now());
      const ready = (state: RunState): boolean =>
        open ? winner(state) !== undefined : state.mailbox.length > 0 && mayTakeEvents(state);
      const takesEvents = open?.some((arm) => "event" in arm) ?? true;
      const refusal = (): Error | undefined =>
        takesEvents ? replay.gate.refusal(scope, LASTING) : undefined;
      if (refusal()) throw refusal();
      if (ready(writer.state)) {
        // Another branch has met a mismatch since this one began to wait.
        if (replay.isHeld) await replay.beforeWork(scope, { id: "", kind: "race" });
        const { entries } = await writer.submit(command(contenders()));
        const entry = entries.find((made): made is EntryOf<Type> => made.type === type);
        if (entry) return entry;
        continue;
      }

      const wake = linkedTo(scope.signal);
      const time = earliestOf(open);
      const cancel = time === undefined ? undefined : clock.at(time, () => wake.abort(OVER));
      const changed = (state: RunState): boolean =>
        ready(state) || refusal() !== undefined || open?.every(canFire) === false;
      const what = open?.map((arm) => ("event" in arm ? arm.event : arm.key)).join(" or ");
      const asked = (open ?? []).flatMap((arm) =>
        "event" in arm ? (replierOf(arm.event) ?? []) : [],
      );
      const until = earliest(time, scope.deadline);
      const waiting = requests.during(
        { participants: asked, branch: path, until },
        writer.until(changed, wake.signal),
      );
      await parking.waitingFor(what ?? "an event", label, waiting);
      cancel?.();
      wake.abort(OVER);
    }
  }

  /** A turn becomes a contender once its result is in the record. */
  #contendersOf(arms: readonly Arm[], branch: string): Contender[] {
    return arms.flatMap(({ key, ...arm }): Contender[] => {
      if ("event" in arm) return [{ key, event: arm.event, branch }];
      if ("timer" in arm) {
        const { time, step, order } = arm.timer;
        return [{ key, time, timer: step, order }];
      }
      const { step: turn } = arm.turn;
      const { end: order, endedAt = 0, after } = this.#deps.replay.endOfTurn(turn) ?? {};
      return order === undefined ? [] : [{ key, turn, endedAt, order, after }];
    });
  }

  /**
   * What the code is handed for a winner. Returns a reason instead if the code has no such arm, or
   * refuses the event.
   */
  async resultOf(
    arms: readonly Arm[],
    { key, at, event, turn }: Winner,
  ): Promise<Won | Skipped | string> {
    const arm = arms.find((each) => each.key === key);
    if (arm && "turn" in arm) {
      if (turn !== undefined && this.#deps.replay.endOfTurn(arm.turn.step)) return { key };
      return `its winner was "${key}", and the turn that the code has there has never run`;
    }
    if (arm && "timer" in arm && turn === undefined) return { key, [key]: { at } };
    if (!arm || "timer" in arm || !event)
      return `its winner was "${key}", and the code has no such branch`;
    const read = await this.read(event);
    if (read instanceof Skipped) return read;
    return {
      key,
      [key]: arm.participant ? { ...(read.data as object), id: read.id, at: read.at } : read,
    };
  }

  async read(event: RunEvent): Promise<WorkflowEvent<AnyEventSchemas> | Skipped> {
    const read = await this.#deps.activity.during("work", () =>
      readEvent(this.#deps.events, event),
    );
    return typeof read === "string" ? new Skipped(event, read) : read;
  }

  /** Passes a value through. Logs a reason or a skipped event, and returns nothing. */
  usable<Value extends object>(read: Value | Skipped | string): Value | undefined {
    if (typeof read !== "string" && !(read instanceof Skipped)) return read;
    const line = typeof read === "string" ? { message: read } : read;
    this.#deps.writer.submitInBackground({ type: "log", ...line });
    return undefined;
  }
}

/** When the earliest timer among `arms` fires. */
function earliestOf(arms: readonly Arm[] = []): number | undefined {
  return earliest(
    ...arms.filter(canFire).map((arm) => ("timer" in arm ? arm.timer.time : undefined)),
  );
}
