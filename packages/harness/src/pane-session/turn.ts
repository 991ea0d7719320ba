import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@awf/core";
import type { Answer, TurnEnding, TurnEvent, TurnOptions } from "../contract.ts";
import type { PaneCli, Sighting } from "./pane-cli.ts";
import type { StallDetector } from "./stall-detector.ts";

const STEP_MS = 25;
/** Reading the state may start a process, so a working CLI's state is read less often. */
const STEPS_PER_CHECK = 20;
const INTERRUPT_GRACE_MS = 5000;

export const INTERRUPTED: TurnEnding = { kind: "interrupted" };

type Request = Extract<Sighting, { kind: "request" }>;

/**
 * One of awf's turns in a pane: waits for the CLI to be idle, pastes the prompt, and follows the
 * work to its end. Whatever the CLI does before that prompt enters the conversation belongs to a
 * person's turn.
 */
export class PaneTurn {
  readonly #cli: PaneCli;
  readonly #stall: StallDetector;
  readonly #onPrompt: () => void;
  readonly #events = new Readable({ objectMode: true, read() {} });
  readonly #requests = new Map<string, Request>();
  /** Pasted texts that have not yet appeared in the conversation, as `comparable` gives them. */
  readonly #unconfirmed = new Set<{ readonly text: string }>();
  #phase: "waiting" | "submitted" | "working" = "waiting";
  /**
   * Events held back until the prompt appears in the conversation. They belong either to a person
   * who submitted first, or to our prompt after one of the user's hooks reworded it.
   */
  #unattributed: TurnEvent[] | undefined;
  /** The ending to report if the CLI goes idle and the unconfirmed texts never appear. */
  #lastEnding: TurnEnding | undefined;
  /** The model has stopped, and the turn stays open for its work in the background. */
  #inBackgroundWait = false;
  #stopping: TurnEnding | undefined;
  #ending: TurnEnding | undefined;
  #typing: Promise<unknown> = Promise.resolve();

  constructor(cli: PaneCli, stall: StallDetector, onPrompt: () => void) {
    this.#onPrompt = onPrompt;
    this.#cli = cli;
    this.#stall = stall;
  }

  async *run(
    prompt: string,
    signal: AbortSignal,
    options: TurnOptions,
  ): AsyncGenerator<TurnEvent, TurnEnding> {
    const interrupt = () => this.#stop(INTERRUPTED);
    signal.addEventListener("abort", interrupt);
    const driven = this.#drive(prompt, options).catch((error: unknown) => {
      const reason = `Could not give ${this.#cli.name} its prompt: ${messageOf(error)}`;
      this.end({ kind: "failed", reason, retryable: false });
    });
    try {
      yield* this.#events;
      return this.#ending ?? INTERRUPTED;
    } finally {
      signal.removeEventListener("abort", interrupt);
      // A reader that leaves early must not leave the model working.
      interrupt();
      await driven;
    }
  }

  see(sighting: Exclude<Sighting, { kind: "line" | "spent" | "compacted" }>): void {
    if (sighting.kind === "heard") this.#hear(sighting.text);
    else if (sighting.kind === "request") this.#raise(sighting);
    else if (sighting.kind === "refused") this.#refuse(sighting.text, sighting.reason);
    else if (this.#phase !== "working" || this.#ending) return;
    else if (sighting.kind === "ended") this.#settle(sighting.ending);
    else if (sighting.kind === "hopeless") this.#stop({ kind: "failed", ...sighting.failure });
    else (this.#unattributed ?? this.#events).push(sighting);
  }

  async answer(id: string, answer: Answer): Promise<boolean> {
    const request = this.#requests.get(id);
    // A turn that is stopping passes its requests as it ends.
    if (!request || this.#stopping) return false;
    this.#requests.delete(id);
    return request.settle(answer, (text) => this.steer(text));
  }

  async steer(text: string): Promise<boolean> {
    if (this.#phase === "waiting" || this.#ending || this.#stopping) return false;
    const atWork = async () => (await this.#cli.state()) !== "dialog" && this.#cli.makeRoom();
    return this.#submit(text, atWork).catch(() => false);
  }

  /**
   * The first ending wins. A turn that completed just as it was interrupted counts as completed.
   */
  end(ending: TurnEnding): void {
    if (this.#ending) return;
    this.#ending = ending.kind === "completed" ? ending : (this.#stopping ?? ending);
    for (const request of this.#requests.values()) request.pass();
    this.#requests.clear();
    for (const event of this.#unattributed ?? []) this.#events.push(event);
    this.#events.push(null);
  }

  /** A hook's request can come before the session file shows the prompt that led to it. */
  #raise(request: Request): void {
    if (this.#phase === "waiting" || this.#ending) request.pass();
    else {
      this.#requests.set(request.event.id, request);
      this.#events.push(request.event);
    }
  }

  #hear(text: string): void {
    if (this.#phase === "waiting") return;
    if (this.#confirm(text)) this.#unattributed = undefined;
    this.#phase = "working";
    this.#lastEnding = undefined;
    this.#inBackgroundWait = false;
  }

  /** A refused prompt blocks the turn. A refused steering message does not change its ending. */
  #refuse(text: string, reason: string): void {
    if (!this.#confirm(text)) return;
    if (this.#unattributed) this.end({ kind: "blocked", reason });
    else if (this.#lastEnding) this.#settle(this.#lastEnding);
  }

  /** Whether `text` contains something that awf pasted. That paste then counts as confirmed. */
  #confirm(text: string): boolean {
    const seen = comparable(text);
    const ours = [...this.#unconfirmed].find((entry) => seen.includes(entry.text));
    return ours !== undefined && this.#unconfirmed.delete(ours);
  }

  /**
   * The CLI has stopped. awf's turn stays open while a late paste or background work may restart
   * it.
   */
  #settle(ending: TurnEnding): void {
    const moreToCome =
      this.#unattributed || (ending.kind === "completed" && this.#unconfirmed.size > 0);
    this.#inBackgroundWait =
      !this.#unattributed && ending.kind === "completed" && this.#awaitsBackground();
    if (this.#inBackgroundWait) this.#lastEnding = ending;
    else if (moreToCome) [this.#phase, this.#lastEnding] = ["submitted", ending];
    else this.end(ending);
  }

  #awaitsBackground(): boolean {
    return !this.#stopping && (this.#cli.awaitsBackground?.() ?? false);
  }

  #stop(why: TurnEnding): void {
    this.#stopping ??= why;
  }

  get #goesOn(): boolean {
    return !this.#ending && !this.#stopping;
  }

  async #drive(prompt: string, options: TurnOptions): Promise<void> {
    const cli = this.#cli;
    const waitsForPerson = `${cli.name} waits for a person in its pane`;
    for (let steps = 1; this.#goesOn && this.#phase === "waiting"; steps++) {
      const state = await cli.state();
      if (state === "idle" && (await this.#submit(prompt, () => cli.makeRoom(), options))) break;
      if (state === "busy") this.#stall.clear();
      else if (await this.#stall.hasLastedTooLong()) this.end(this.#stall.blocked(waitsForPerson));
      await sleep(STEP_MS * Math.min(steps, 8));
    }
    this.#stall.clear();

    for (let steps = 1; this.#goesOn; steps++) {
      await sleep(STEP_MS);
      if (steps % STEPS_PER_CHECK !== 0) continue;
      if (this.#inBackgroundWait && this.#lastEnding && this.#goesOn)
        this.#settle(this.#lastEnding);
      const state = await cli.state();
      if (state === "idle" && this.#unconfirmed.size > 0 && (await cli.holdsUnsent?.())) {
        await cli.pane.press("Enter");
      }
      const atWork = state === "busy" || (state === "idle" && this.#inBackgroundWait);
      if (atWork || this.#requests.size > 0) this.#stall.clear();
      else if (!(await this.#stall.hasLastedTooLong())) continue;
      else if (state === "dialog") this.end(this.#stall.blocked(waitsForPerson));
      else if (this.#lastEnding) this.end(this.#lastEnding);
      else this.end(this.#stall.blocked(`${cli.name} did not take up its prompt`));
    }
    this.#stall.clear();
    if (!this.#ending && this.#phase !== "waiting") await this.#interrupt();
    this.end(INTERRUPTED);
  }

  /**
   * Presses Escape once, and only while the CLI works. In an idle CLI, Escape does something else.
   */
  async #interrupt(): Promise<void> {
    const deadline = performance.now() + INTERRUPT_GRACE_MS;
    let pressed = false;
    while (!this.#ending && performance.now() < deadline) {
      if (!pressed && this.#phase === "working" && !this.#inBackgroundWait)
        pressed = await this.#cli.pane.press("Escape");
      await sleep(STEP_MS);
    }
    if (!this.#ending) await this.#cli.pane.end();
  }

  /** Submits one text at a time, because two overlapping pastes would become one message. */
  #submit(
    prompt: string,
    makeRoom: () => Promise<boolean>,
    options?: TurnOptions,
  ): Promise<boolean> {
    const { pane } = this.#cli;
    const submitted = this.#typing.then(async () => {
      if (!(await makeRoom()) || !this.#goesOn) return false;
      if (options) await this.#cli.beginTurn?.(options);
      const text = this.#cli.pasteFor(prompt, options ?? {}).trimEnd();
      const entry = { text: comparable(text) };
      this.#unconfirmed.add(entry);
      if (this.#phase === "waiting") {
        [this.#phase, this.#unattributed] = ["submitted", []];
        this.#onPrompt();
      }
      // Add a space, or Enter would accept a completion of the last word, or only break the line.
      const ended = /(\\|[@$#/:]\S*)$/.test(text) ? `${text} ` : text;
      const after = this.#cli.afterPaste?.(text);
      const pasted =
        (await pane.paste(ended)) && (after === undefined || (await pane.paste(after)));
      if (pasted && (await pane.press("Enter"))) return true;
      this.#unconfirmed.delete(entry);
      return false;
    });
    this.#typing = submitted.catch(() => {});
    return submitted;
  }
}

/** Drops white space and normalises Unicode, because a terminal interface may change both. */
function comparable(text: string): string {
  return text.normalize().replace(/[\s\p{Cf}]/gu, "");
}
