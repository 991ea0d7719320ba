import { setMaxListeners } from "node:events";
import type { Clock, OperationOutcome, Question, ToolCall, Usage } from "@awf/core";
import type { OwnQuestionStatus } from "@awf/core/internal";
import type { Image } from "@awf/harness";
import type { DrivenSession } from "../hosting/host.ts";
import type { BriefedTask } from "../prompts/briefing.ts";
import type { Scope } from "../scopes/scope.ts";
import { linkedTo, OVER } from "../scopes/signals.ts";
import { SlotClaim, type Slots } from "./slots.ts";
import { TurnClock } from "./turn-clock.ts";

export interface Finished {
  readonly outcome: OperationOutcome;
  readonly usage: Usage;
  readonly toolCalls: readonly ToolCall[];
  /** Absent if the operation never started. */
  readonly runtime?: string;
}

export interface LiveTurn {
  readonly id: string;
  readonly session: DrivenSession;
  /** Aborts when the turn's stream has ended. */
  readonly over: AbortSignal;
  /** Writes that must finish before the turn's end is recorded. */
  readonly showing: Promise<unknown>[];
  /** What the model has sent to its user, other than as a question. */
  readonly toUser: string[];
  /** The ids of the questions whose answers this turn has passed to the tool that asked. */
  readonly passedOn: Set<string>;
}

export type OwnQuestionKind = "question" | "permission";

interface RunningTool {
  readonly name: string;
  readonly done: Promise<unknown>;
}

interface OperationTerms {
  readonly scope: Scope;
  readonly task?: BriefedTask;
  readonly images?: readonly Image[];
  /** When the operation's working time runs out, if its clock never stops. */
  readonly deadline?: number;
  /** Aborts when the agent is closed. */
  readonly closed: AbortSignal;
  /** Aborts when the code cancels the operation. */
  readonly cancelled?: AbortSignal;
  /** Aborts when a restart is going to rewind the operation. */
  readonly undone?: AbortSignal;
}

/** The part of an operation that is not in the record. Only this class changes that state. */
export class LiveOperation implements OwnQuestionStatus {
  /** Absent when a message started the operation. */
  readonly task: BriefedTask | undefined;
  /** Sent with each prompt that states the task. */
  readonly images: readonly Image[];
  readonly scope: Scope;
  readonly turnClock: TurnClock;
  readonly #stop: AbortController;
  readonly #dismiss: AbortController;
  readonly #undone: AbortSignal | undefined;
  readonly #abandon = new AbortController();
  readonly #asking = new Map<Promise<unknown>, OwnQuestionKind>();
  readonly #unreported: Question[] = [];
  #said = "";
  #heard = false;
  #misfit: readonly string[] | undefined;
  #turn: LiveTurn | undefined;
  #turnOver: AbortController | undefined;
  #claim: SlotClaim | undefined;
  #toolCall: RunningTool | undefined;

  constructor(clock: Clock, terms: OperationTerms) {
    const { scope, task, images = [], deadline, closed, cancelled, undone } = terms;
    this.images = images;
    this.task = task;
    this.scope = scope;
    this.#dismiss = linkedTo(...[closed, cancelled, undone].filter((it) => it !== undefined));
    this.#undone = undone;
    this.#stop = linkedTo(scope.signal, this.#dismiss.signal);
    // Each retry of a turn may add a listener, and there may be dozens.
    setMaxListeners(0, this.#stop.signal);
    this.turnClock = new TurnClock(clock, deadline, () => this.#stop.abort(OVER));
  }

  /** Aborts when the operation's scope ends, its time is up, or it is dismissed. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /**
   * Aborts, with the reason as text, when the operation is cancelled or undone, or its agent is
   * closed.
   */
  get dismissed(): AbortSignal {
    return this.#dismiss.signal;
  }

  /** Whether a restart dismissed the operation. The operation then stays open in the record. */
  get isUndone(): boolean {
    return this.#undone?.aborted === true;
  }

  /** Runs `wait` with the turn's clock stopped. `over` aborts at a dismissal or the scope's end. */
  async pause(wait: (over: AbortSignal) => Promise<void>): Promise<void> {
    const over = linkedTo(this.scope.signal, this.dismissed);
    await this.turnClock.stoppedDuring(() => wait(over.signal));
    over.abort(OVER);
  }

  /**
   * Aborts when the operation ends without success. After a success, an open question stays open.
   */
  get abandoned(): AbortSignal {
    return this.#abandon.signal;
  }

  abandon(): void {
    this.#abandon.abort();
  }

  dispose(): void {
    this.turnClock.dispose();
    this.#dismiss.abort(OVER);
    this.#stop.abort(OVER);
  }

  /** The turn whose stream is being read. */
  get turn(): LiveTurn | undefined {
    return this.#turn;
  }

  /** The last thing that the model said in the latest turn. */
  get said(): string {
    return this.#said;
  }

  /** Whether the model produced any output or ran any `wfa` command in the latest turn. */
  get heard(): boolean {
    return this.#heard;
  }

  /** What was wrong with the last result that did not fit the schema. */
  get misfit(): readonly string[] | undefined {
    return this.#misfit;
  }

  noteMisfit(problems: readonly string[]): void {
    this.#misfit = problems;
  }

  beginTurn(id: string, session: DrivenSession): LiveTurn {
    this.#turnOver = new AbortController();
    this.#turn = {
      id,
      session,
      over: this.#turnOver.signal,
      showing: [],
      toUser: [],
      passedOn: new Set(),
    };
    this.#said = "";
    this.#heard = false;
    return this.#turn;
  }

  /** Notes activity by the model, unless the activity belongs to a turn that is over. */
  noteActivity(turnId: string | null, said?: string): void {
    if (!this.#turn || this.#turn.id !== turnId) return;
    this.#heard = true;
    if (said !== undefined) this.#said = said;
  }

  endTurn(): void {
    this.#turnOver?.abort(OVER);
    this.#turn = undefined;
  }

  /** Waiting for a slot is not the agent's working time. */
  takeSlot(slots: Slots): Promise<void> {
    const claim = new SlotClaim(slots, this.signal);
    this.#claim = claim;
    return this.turnClock.stoppedDuring(() => claim.take());
  }

  releaseSlot(): void {
    this.#claim?.end();
    this.#claim = undefined;
  }

  /** Gives up the operation's slot during `wait`, so that another agent can work meanwhile. */
  withoutSlot<Value>(wait: () => Promise<Value>): Promise<Value> {
    return this.#claim ? this.#claim.without(wait) : wait();
  }

  get toolCall(): RunningTool | undefined {
    return this.#toolCall;
  }

  /** Counts the tool as running until `done` settles. */
  async trackToolCall<Value>(name: string, done: Promise<Value>): Promise<Value> {
    this.#toolCall = { name, done };
    try {
      return await done;
    } finally {
      this.#toolCall = undefined;
    }
  }

  get isAsking(): boolean {
    return this.#asking.size > 0;
  }

  /**
   * Whether a question, and not a permission request, is open. An answer can start the next turn,
   * so the current turn may end meanwhile.
   */
  get awaitsAnswer(): boolean {
    return [...this.#asking.values()].includes("question");
  }

  /**
   * Counts the agent's own question as open until `ended` resolves, then calls `after`. `ended`
   * must not reject.
   */
  trackQuestion(kind: OwnQuestionKind, ended: Promise<unknown>, after: () => void): void {
    const settled = ended.finally(() => {
      this.#asking.delete(settled);
      after();
    });
    this.#asking.set(settled, kind);
  }

  /** Resolves when the agent's own questions that are open now have ended. */
  questionsEnded(): Promise<unknown> {
    return Promise.all(this.#asking.keys());
  }

  get hasUnreported(): boolean {
    return this.#unreported.length > 0;
  }

  /** Keeps questions that nobody answered, so that the next turn can tell the agent. */
  addUnreported(questions: readonly Question[]): void {
    this.#unreported.push(...questions);
  }

  takeUnreported(): Question[] {
    return this.#unreported.splice(0);
  }
}
