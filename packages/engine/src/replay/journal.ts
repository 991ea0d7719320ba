import {
  AWF,
  addUsage,
  type Entry,
  type EntryOf,
  isSuspension,
  type Json,
  NO_USAGE,
  routeKey,
  type StepError,
  stageStep,
  type Winner,
} from "@awf/core";
import type { Finished } from "../agents/operation.ts";
import { type Floors, higher, NO_FLOORS } from "../scopes/branch.ts";
import { markForRetry } from "./trailing.ts";

export type HumanReply = { readonly answer: string } | { readonly nobody: string };

/** The latest record of one step. Which fields it has depends on the step's kind. */
export interface Step {
  /** The attempt that began it. */
  readonly attempt: number;
  /** Positions in the record. A step that is still under way has no `end`. */
  readonly start: number;
  end?: number;
  readonly startedAt: number;
  /** It failed, or gave no answer. */
  failed?: boolean;
  /** It is a turn or a person's answer: a judgement of the work before it. */
  readonly judgement?: boolean;
  /** The scope around it ended it, so the code was never handed a result. */
  withScope?: boolean;
  /** The run ended on it, so a continue does it again. */
  retry?: boolean;
  readonly hash?: string;

  value?: Json;
  readonly error?: StepError;
  turn?: Finished;
  readonly winner?: Winner;
  /** The workflow's version, on a stage. */
  readonly version?: string;
  /** The id of the question to a participant, on `human`. */
  readonly question?: string;
  /** A timer that fires no more, or a route that the code's own doing closed. */
  over?: boolean;
}

/** What the record says of each step. Feed it the entries in order. */
export class Journal {
  readonly #steps = new Map<string, Step>();
  readonly #floors = new Map<string, Floors>();
  /** By agent, by question id and by route: the step that each is waiting to complete. */
  readonly #awaiting = new Map<string, Step>();
  readonly #switches = new Map<string, EntryOf<"session-changed">>();
  #position = 0;
  #attempt = 0;
  #version: string | undefined;
  #didWork = false;

  /** Whether the current attempt has done anything that was not replayed. */
  get didWork(): boolean {
    return this.#didWork;
  }

  step(id: string): Readonly<Step> | undefined {
    return this.#steps.get(id);
  }

  /** The agent's latest `set`. */
  switchOf(agent: string): EntryOf<"session-changed"> | undefined {
    return this.#switches.get(agent);
  }

  /** What diverged at exactly this step. */
  floorsAt(id: string): Floors {
    return this.#floors.get(id) ?? NO_FLOORS;
  }

  floorsWithin(branch: string): Floors {
    return [...this.#floors]
      .filter(([id]) => id.startsWith(branch))
      .map(([, floors]) => floors)
      .reduce(higher, NO_FLOORS);
  }

  add(entry: Entry): void {
    this.#position++;
    switch (entry.type) {
      case "attempt-started":
        this.#attempt = entry.attempt;
        this.#version = entry.launch.version;
        this.#didWork = false;
        // The steps of tool handlers and hooks, which no later attempt runs again.
        this.#forget("tool:");
        this.#forget("aside:");
        if (entry.how === "redo") this.#switches.clear();
        break;
      case "attempt-ended":
        if (!isSuspension(entry.ending)) markForRetry(this.#steps);
        break;
      case "diverged":
        this.#floors.set(entry.step, {
          ...this.floorsAt(entry.step),
          [entry.stale]: this.#attempt,
        });
        break;
      case "batch-acknowledged":
        this.#forget(`batch#${entry.batch}/`);
        this.#setOver(entry.timer);
        break;
      case "timer-cancelled":
        this.#setOver(entry.step);
        break;
      default:
        this.#addWhole(entry);
        this.#addTurn(entry);
        this.#addConversation(entry);
    }
  }

  /** The steps that are one entry. */
  #addWhole(entry: Entry): void {
    const end = this.#position;
    switch (entry.type) {
      case "step-ended": {
        const { step, value, error, hash } = entry;
        const judgement = hash !== undefined;
        const failed = error !== undefined || (judgement && "nobody" in (value as HumanReply));
        this.#begin(step, entry, { end, value, error, hash, judgement, failed });
        this.#didWork ||= /(^|\/)(step:|human#)[^/]*$/.test(step);
        break;
      }
      case "stage-ended":
        if (!entry.result.ok) break;
        this.#begin(stageStep(entry.stage), entry, {
          end,
          value: entry.result.value,
          version: this.#version,
        });
        break;
      case "item-ended":
        this.#begin(entry.branch, entry, { end, value: entry.ok });
        break;
      case "race-won":
        this.#begin(entry.step, entry, { end, winner: entry.winner });
        break;
      case "timer-set":
        this.#begin(entry.step, entry, { end, value: entry.time });
        break;
      case "post":
        this.#begin(entry.step, entry, { end, value: entry.text });
        break;
      case "session-changed":
        if (entry.how === "set") this.#switches.set(entry.agent, entry);
        this.#begin(entry.step, entry, { end });
        break;
    }
  }

  #addTurn(entry: Entry): void {
    if (!("agent" in entry)) return;
    const key = `agent ${entry.agent}`;
    if (entry.type === "operation-started" && entry.task) {
      const turn: Finished = { outcome: { kind: "done" }, usage: NO_USAGE, toolCalls: [] };
      const { step, hash } = entry.task;
      this.#awaiting.set(key, this.#begin(step, entry, { hash, judgement: true, turn }));
    }
    const step = this.#awaiting.get(key);
    const turn = step?.turn;
    this.#didWork ||= entry.type === "turn-started";
    if (!step || !turn) return;
    if (entry.type === "turn-ended")
      step.turn = { ...turn, usage: addUsage(turn.usage, entry.usage) };
    if (entry.type === "tool-called")
      step.turn = { ...turn, toolCalls: [...turn.toolCalls, entry.call] };
    if (entry.type === "operation-ended") {
      const { outcome, withScope } = entry;
      const failed = outcome.kind !== "answered";
      this.#complete(key, { turn: { ...turn, outcome }, failed, withScope: withScope && failed });
    }
  }

  #addConversation(entry: Entry): void {
    if (entry.type === "route-opened" && entry.step !== undefined) {
      this.#awaiting.set(routeOf(entry), this.#begin(entry.step, entry, {}));
    } else if (entry.type === "route-closed") {
      this.#complete(routeOf(entry), { over: !entry.withAttempt });
    } else if (entry.type === "message" && entry.asks?.task) {
      const { step, hash } = entry.asks.task;
      this.#awaiting.set(
        entry.id,
        this.#begin(step, entry, { hash, judgement: true, question: entry.id }),
      );
    } else if (entry.type === "message" && entry.to === AWF && entry.answers !== undefined) {
      this.#complete(entry.answers, { value: { answer: entry.text } });
    } else if (entry.type === "question-expired" && entry.from === AWF) {
      const withScope = entry.reason === "cancelled" || entry.reason === "attempt-ended";
      this.#complete(entry.id, {
        value: { nobody: `It closed: ${entry.detail}` },
        failed: true,
        withScope,
      });
    }
  }

  #begin(id: string, { at }: Entry, known: Partial<Step>): Step {
    const step = { attempt: this.#attempt, start: this.#position, startedAt: at, ...known };
    this.#steps.set(id, step);
    return step;
  }

  #complete(key: string, known: Partial<Step>): void {
    const step = this.#awaiting.get(key);
    if (step) Object.assign(step, known, { end: this.#position });
    this.#awaiting.delete(key);
  }

  #setOver(timer: string | undefined): void {
    const step = timer === undefined ? undefined : this.#steps.get(timer);
    if (step) step.over = true;
  }

  #forget(branch: string): void {
    for (const known of [this.#steps, this.#floors]) {
      for (const id of known.keys()) if (id.startsWith(branch)) known.delete(id);
    }
  }
}

function routeOf({ grant }: EntryOf<"route-opened" | "route-closed">): string {
  return `route ${routeKey(grant.from, grant.to)}`;
}
