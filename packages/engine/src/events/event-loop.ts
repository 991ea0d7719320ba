import type { Batch } from "@awf/core";
import { LOOP, mayTakeEvents, passPath } from "@awf/core/internal";
import type { AnyEventSchemas, WaitOptions, WorkflowEvent } from "@awf/workflow";
import { endTurnsOfPass } from "../agents/started-turn.ts";
import { LASTING } from "../assumptions/gate.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Replay } from "../replay/replay.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import type { Branch } from "../scopes/branch.ts";
import type { Scope } from "../scopes/scope.ts";
import { type Arm, armsOf, type Branches, canFire } from "./arms.ts";
import type { Waits, Won } from "./waits.ts";

interface EventLoopDeps {
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly waits: Waits;
  readonly events: AnyEventSchemas;
  /** Called when the code reaches its loop. */
  onLoop(): void;
}

/** `wf.receive` and `wf.select`: the run's one loop, which gets a batch of events in each pass. */
export class EventLoop {
  readonly #deps: EventLoopDeps;
  /** The branch that the loop began in. */
  #loop: Branch | undefined;
  /** The sources that the loop waits for, as a key to compare. */
  #sources: string | undefined;

  constructor(deps: EventLoopDeps) {
    this.#deps = deps;
  }

  async receive(
    scope: Scope,
    options: WaitOptions = {},
  ): Promise<WorkflowEvent<AnyEventSchemas>[]> {
    const { waits, events } = this.#deps;
    checkOptions("wf.receive", options, ["label"]);
    if (Object.keys(events).length === 0)
      throw misuse("wf.receive needs a workflow that declares `events`.");
    for (;;) {
      const batch = await this.#nextBatch(scope, undefined, options);
      const read = await Promise.all(batch?.events.map((event) => waits.read(event)) ?? []);
      const usable = read.flatMap((event) => waits.usable(event) ?? []);
      if (usable.length > 0) return usable;
    }
  }

  /** The next value of a `select` loop, or nothing once no source can fire again. */
  async selectNext(
    scope: Scope,
    arms: readonly Arm[],
    options: WaitOptions,
  ): Promise<Won | undefined> {
    const { waits } = this.#deps;
    for (;;) {
      const batch = await this.#nextBatch(scope, arms, options);
      const arm = batch && armFor(arms, batch);
      if (!batch || !arm) return undefined;
      const [event] = batch.events;
      if ("timer" in arm) arm.timer.over = true;
      const won = await waits.resultOf(arms, {
        key: arm.key,
        event,
        at: "timer" in arm ? arm.timer.time : 0,
      });
      const usable = waits.usable(won);
      if (usable) return usable;
    }
  }

  selectArms(branches: Branches, options: WaitOptions): Arm[] {
    checkOptions("A wait", options, ["label"]);
    return armsOf(this.#deps.events, branches);
  }

  async #nextBatch(
    scope: Scope,
    arms: readonly Arm[] | undefined,
    options: WaitOptions,
  ): Promise<Batch | undefined> {
    const { writer, replay, waits } = this.#deps;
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
        await waits.take(scope, "batch-opened", arms, options, (contenders) => ({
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
}

function armFor(arms: readonly Arm[], { events, timer }: Batch): Arm | undefined {
  return arms.find((arm) =>
    "timer" in arm
      ? arm.timer.step === timer
      : "event" in arm && events.length === 1 && arm.event === events[0]?.name,
  );
}
