import { EventEmitter, once, setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import { RecordHandle } from "@awf/client/internal";
import { earliest } from "@awf/core/internal";
import type { Warn } from "../loading/load-file.ts";
import { Cursor } from "./cursor.ts";
import type { Delay } from "./deliver-to.ts";
import { unsetProblem } from "./send.ts";
import type { Target } from "./target.ts";
import { TargetSender } from "./target-sender.ts";

/**
 * How long to wait for the last cursors to be written. That is instant unless the record is
 * unreachable.
 */
const RELEASE_MS = 1000;

export interface NotifyPlace {
  readonly runRoot: string;
  /** The folder whose configuration names the targets. */
  readonly project: string;
  readonly warn: Warn;
}

export interface Undelivered {
  /** When to try again. Absent if nothing is pending that this process could send. */
  readonly nextAt?: number;
  /** Something is pending for a target whose variable this process lacks. */
  readonly lacksVariable?: true;
}

interface DeliveriesOptions extends NotifyPlace {
  readonly targets: readonly Target[];
  /** The run whose changes must be noticed. Without it, every run's. */
  readonly ref?: string;
  /** Called for each new notification that needs a variable which this process lacks. */
  onLacksVariable?(): void;
}

/** Delivers a record's notifications in the background, until it is closed. */
export class Deliveries {
  readonly #record: RecordHandle;
  readonly #stop = new AbortController();
  readonly #events = new EventEmitter();
  #senders: readonly TargetSender[] = [];
  #unwatch: (() => void) | undefined;

  /** Resolves once each target has its cursor, so that nothing recorded afterwards is missed. */
  static async start(options: DeliveriesOptions): Promise<Deliveries> {
    const deliveries = new Deliveries(options);
    try {
      await deliveries.#start(options);
      return deliveries;
    } catch (error) {
      await deliveries.#record.close();
      throw error;
    }
  }

  // Opens its own connection, because the attempt's store fails for good once any call to it has
  // failed.
  private constructor({ runRoot, project }: NotifyPlace) {
    this.#record = new RecordHandle({ runRoot, cwd: project });
    setMaxListeners(0, this.#stop.signal);
  }

  async #start({ targets, runRoot, ref, warn, onLacksVariable }: DeliveriesOptions): Promise<void> {
    const store = await this.#record.open();
    if (!store) return;
    const { notes } = store;
    if (!notes)
      return warn("No notification is sent, because the configured store has no `notes`.");
    for (const target of targets) {
      await Cursor.of(target, store, notes);
      const { name, destination } = target;
      if (destination.kind === "unset")
        warn(`${name} must wait: ${unsetProblem(destination.field)}.`);
    }

    const context = { store, notes, runRoot, warn, stop: this.#stop.signal };
    const onFlushed = (newDelay?: Delay) => {
      if (newDelay?.by === "unset-variable") onLacksVariable?.();
      this.#events.emit("flushed");
    };
    this.#senders = targets.map((target) => new TargetSender(target, context, onFlushed));
    const notice = () => {
      for (const sender of this.#senders) sender.notice();
    };
    this.#unwatch = store.watch(notice, ref);
    notice();
  }

  /** Sends what can be sent now, for `withinMs` at most, and says what is left. Never rejects. */
  async close(withinMs?: number): Promise<Undelivered> {
    const late = new AbortController();
    const limit = (ms: number) => setTimeout(ms, false, { signal: late.signal }).catch(() => false);
    const settled = this.#settled(withinMs !== undefined);
    await (withinMs === undefined ? settled : Promise.race([settled, limit(withinMs)]));
    this.#unwatch?.();
    this.#stop.abort();
    // A last pass has each sender release its lease and note what is still pending.
    const flushed = Promise.all(this.#senders.map((sender) => sender.flush()));
    const isKnown = await Promise.race([flushed, limit(RELEASE_MS)]);
    late.abort();
    await this.#record.close().catch(() => undefined);
    return isKnown ? this.#undelivered() : { nextAt: Date.now() };
  }

  async #settled(awaitsOthers: boolean): Promise<void> {
    await Promise.all(this.#senders.map((sender) => sender.flush()));
    const isBusy = ({ isFlushing, delay }: TargetSender) =>
      isFlushing || (awaitsOthers && delay?.by === "another-process");
    while (this.#senders.some(isBusy)) await once(this.#events, "flushed");
  }

  #undelivered(): Undelivered {
    const delays = this.#senders.flatMap(({ delay }) => delay ?? []);
    const nextAt = earliest(...delays.map(({ until }) => until));
    return {
      ...(nextAt !== undefined && { nextAt }),
      ...(delays.some(({ by }) => by === "unset-variable") && { lacksVariable: true }),
    };
  }
}
