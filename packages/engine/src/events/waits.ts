import type {
  AttemptCommand,
  Batch,
  Clock,
  Contender,
  Duration,
  Entry,
  EntryOf,
  RunEvent,
  RunState,
  Winner,
} from "@awf/core";
import { earliest, LOOP, mayTakeEvents, passPath, replierOf, winnerOf } from "@awf/core/internal";
import type {
  AnyEventSchemas,
  RaceOptions,
  Signal,
  WaitOptions,
  WorkflowEvent,
} from "@awf/workflow";
import { endTurnsOfPass } from "../agents/started-turn.ts";
import { LASTING } from "../assumptions/gate.ts";
import type { Parking } from "../attempt/parking.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Replay } from "../replay/replay.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Branch } from "../scopes/branch.ts";
import type { Scope } from "../scopes/scope.ts";
import { linkedTo, OVER, sleepUntil } from "../scopes/signals.ts";
import { type Arm, armsOf, type Branches, signalOf } from "./arms.ts";
import { readEvent } from "./declared.ts";
import type { Requests } from "./requests.ts";
import { checkName, type SetTimer, type Timers } from "./timers.ts";

export type Won = { readonly key: string } & Record<string, unknown>;

interface Race {
  readonly id: string;
  readonly name: string;
  readonly arms: readonly Arm[];
  /** The steps of the turns that are cancelled unless they win. */
  readonly cancels: readonly string[];
  stopLosers(won: Won): Promise<unknown>;
}

/** An event that the current schemas refuse, in the form of the log entry which reports that. */
class Skipped {
  readonly message: string;
  readonly skipped: EntryOf<"log">["skipped"];

  constructor({ id, name }: RunEvent, why: string) {
    this.message = `The event ${name} (${id}) is skipped: ${why}`;
    this.skipped = { event: id, why };
  }
}

interface EventWaitsDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly activity: Activity;
  readonly timers: Timers;
  readonly parking: Pick<Parking, "waitingFor">;
  readonly requests: Pick<Requests, "during">;
  /** Called when the code reaches its `receive` or `select` loop. */
  onLoop(): void;
}

/** `race`, `receive` and `select`: the calls that take events from the run's mailbox. */
export class EventWaits {
  readonly #deps: EventWaitsDeps;
  readonly #events: AnyEventSchemas;
  /** The branch that the loop began in. */
  #loop: Branch | undefined;
  /** The sources that the loop waits for, as a key to compare. */
  #sources: string | undefined;

  constructor(deps: EventWaitsDeps, events: AnyEventSchemas) {
    this.#deps = deps;
    this.#events = events;
  }

  signal(name: string): Signal {
    return signalOf(this.#events, name);
  }

  async race(
    scope: Scope,
    name: string,
    branches: Branches,
    options: RaceOptions = {},
  ): Promise<Won> {
    const { branch } = scope;
    const id = branch.nextStep("race", checkName("wf.race", name));
    checkOptions("A wait", options, ["label", "cancelLosers"]);
    const { cancelLosers = true } = options;
    if (typeof cancelLosers !== "boolean")
      throw misuse("The `cancelLosers` of wf.race is true or false.");
    const timerFor = (key: string, when: Duration): SetTimer =>
      this.#deps.timers.arm(branch, `${id}:${encodeURIComponent(key)}`, `${name}.${key}`, when);
    const arms = armsOf(this.#events, branches, { branch, timerFor });
    const turns = arms.flatMap((arm) => ("turn" in arm ? arm : []));
    const cancellable = cancelLosers ? turns.map(({ turn }) => turn) : [];
    const turnOf = ({ key }: Won) => turns.find((arm) => arm.key === key)?.turn;
    const stopLosers = (won: Won): Promise<unknown> => {
      const losers = cancellable.filter((turn) => turn !== turnOf(won));
      const reason = `it lost the race "${name}" to ${won.key}`;
      return Promise.all(losers.map((turn) => turn.cancel(reason)));
    };

    const cancels = cancellable.map(({ step }) => step);
    const won = await this.#decide(scope, { id, name, arms, cancels, stopLosers }, options);
    if (turns.length === 0) return won;
    await stopLosers(won);
    scope.signal.throwIfAborted();
    const winner = turnOf(won);
    return winner ? { key: won.key, [won.key]: await winner.take() } : won;
  }

  /**
   * The race's own step. If a turn wins, the result has only its key, because the turn's outcome is
   * a step of its own.
   */
  #decide(scope: Scope, race: Race, options: WaitOptions): Promise<Won> {
    const { id, name, arms, cancels, stopLosers } = race;
    const { writer, replay } = this.#deps;
    return replay.durable<"race", Won>(
      scope,
      { kind: "race", name, id },
      {
        restore: async ({ winner }) => {
          const won = winner ? await this.#won(arms, winner) : "it has no winner";
          if (typeof won === "string") return { misfit: won };
          return won instanceof Skipped ? { misfit: won.message } : { value: won };
        },
        work: async (step, unfinished) => {
          // The race starts again after a skipped event.
          for (let started = unfinished !== undefined; ; started = false) {
            if (!started) writer.submitInBackground({ type: "wait-started", step });
            const entry = await this.#take(scope, "race-won", arms, options, (contenders = []) => ({
              type: "race",
              step,
              contenders,
              cancels,
            }));
            if (!entry)
              throw misuse(`The race "${name}" can never end: all its timers are cancelled.`);
            const won = this.#usable(await this.#won(arms, entry.winner));
            if (!won) continue;
            // Stop the losers before the code gets the result, because a wake may be about to
            // resume a loser's turn.
            void stopLosers(won);
            return won;
          }
        },
      },
    );
  }

  async receive(
    scope: Scope,
    options: WaitOptions = {},
  ): Promise<WorkflowEvent<AnyEventSchemas>[]> {
    checkOptions("wf.receive", options, ["label"]);
    if (Object.keys(this.#events).length === 0)
      throw misuse("wf.receive needs a workflow that declares `events`.");
    for (;;) {
      const batch = await this.#nextBatch(scope, undefined, options);
      const read = await Promise.all(batch?.events.map((event) => this.#read(event)) ?? []);
      const usable = read.flatMap((event) => this.#usable(event) ?? []);
      if (usable.length > 0) return usable;
    }
  }

  /** The next value of a `select` loop, or nothing once no source can fire again. */
  async selectNext(
    scope: Scope,
    arms: readonly Arm[],
    options: WaitOptions,
  ): Promise<Won | undefined> {
    for (;;) {
      const batch = await this.#nextBatch(scope, arms, options);
      const arm = batch && armFor(arms, batch);
      if (!batch || !arm) return undefined;
      const [event] = batch.events;
      if ("timer" in arm) arm.timer.over = true;
      const won = await this.#won(arms, {
        key: arm.key,
        event,
        at: "timer" in arm ? arm.timer.time : 0,
      });
      const usable = this.#usable(won);
      if (usable) return usable;
    }
  }

  selectArms(branches: Branches, options: WaitOptions): Arm[] {
    checkOptions("A wait", options, ["label"]);
    return armsOf(this.#events, branches);
  }

  async #nextBatch(
    scope: Scope,
    arms: readonly Arm[] | undefined,
    options: WaitOptions,
  ): Promise<Batch | undefined> {
    const { writer, replay } = this.#deps;
    if (!/^(batch#\d+\/)?$/.test(scope.branch.path)) {
      throw misuse(
        "wf.receive and wf.select are for one loop, outside any stage, step or parallel. Use wf.race here.",
      );
    }
    const sources = arms
      ?.map((arm) => ("timer" in arm ? arm.timer.step : "event" in arm && arm.event))
      .sort()
      .join();
    if (this.#loop && sources !== this.#sources) {
      throw misuse(
        "A run has one wf.receive or wf.select loop, with the same sources in every pass: a wake comes back to the first. For a sequence of waits, or a timer that repeats, use wf.race.",
      );
    }
    this.#sources = sources;
    if (this.#loop) {
      // The code is back at the loop, so it has dealt with the batch that this attempt gave it.
      await replay.branches.leave(scope, {});
      if (scope.branch !== this.#loop) await endTurnsOfPass(scope.branch);
      await replay.beforeWork(scope, { id: LOOP, kind: "loop" });
      // An acknowledged pass cannot be rewound, so wait for its assumptions first.
      if (!mayTakeEvents(writer.state)) await replay.gate.pass(scope, LASTING);
      await writer.submitOrThrow({ type: "acknowledge" });
    } else await this.#enterLoop(scope);
    const loop = this.#loop ?? scope.branch;

    let { batch } = writer.state;
    if (!batch || (arms && !armFor(arms, batch))) {
      // With no source left the loop is over, and the code may have more to replay after it.
      if (!arms || arms.some(canFire)) await replay.beforeWork(scope, { id: LOOP, kind: "loop" });
      batch = (
        await this.#take(scope, "batch-opened", arms, options, (contenders) => ({
          type: "open-batch",
          contenders,
        }))
      )?.batch;
    }
    scope.branch = batch ? loop.fork(passPath(batch.number)) : loop;
    await replay.branches.haltPreview(scope);
    return batch;
  }

  async #enterLoop(scope: Scope): Promise<void> {
    const { replay, onLoop } = this.#deps;
    const call = { kind: "loop", id: LOOP } as const;
    this.#loop = scope.branch;
    if (!replay.immediate(scope.branch, call, { restore: () => true, work: () => false })) {
      await replay.beforeWork(scope, call);
      replay.record({ type: "wait-started", step: LOOP });
    }
    onLoop();
  }

  /**
   * Waits until one of `arms` is ready, then submits `command` to take it. Without `arms`, waits
   * for any event.
   */
  async #take<Type extends Entry["type"]>(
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
   * The race's value. Returns a reason instead if the code has no such arm, or refuses the event.
   */
  async #won(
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
    const read = await this.#read(event);
    if (read instanceof Skipped) return read;
    return {
      key,
      [key]: arm.participant ? { ...(read.data as object), id: read.id, at: read.at } : read,
    };
  }

  async #read(event: RunEvent): Promise<WorkflowEvent<AnyEventSchemas> | Skipped> {
    const read = await this.#deps.activity.during("work", () => readEvent(this.#events, event));
    return typeof read === "string" ? new Skipped(event, read) : read;
  }

  #usable<Value extends object>(read: Value | Skipped | string): Value | undefined {
    if (typeof read !== "string" && !(read instanceof Skipped)) return read;
    const line = typeof read === "string" ? { message: read } : read;
    this.#deps.writer.submitInBackground({ type: "log", ...line });
    return undefined;
  }
}

function canFire(arm: Arm): boolean {
  return !("timer" in arm && arm.timer.over);
}

/** When the earliest timer among `arms` fires. */
function earliestOf(arms: readonly Arm[] = []): number | undefined {
  return earliest(
    ...arms.filter(canFire).map((arm) => ("timer" in arm ? arm.timer.time : undefined)),
  );
}

function armFor(arms: readonly Arm[], { events, timer }: Batch): Arm | undefined {
  return arms.find((arm) =>
    "timer" in arm
      ? arm.timer.step === timer
      : "event" in arm && events.length === 1 && arm.event === events[0]?.name,
  );
}
