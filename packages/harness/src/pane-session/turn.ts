import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@awf/core";
import type { Answer, TurnEnding, TurnEvent, TurnOptions } from "../contract.ts";
import type { HoldUp } from "./hold-up.ts";
import type { PaneCli, Sighting } from "./pane-cli.ts";

const STEP_MS = 25;
/** Asking for the state may start a process, so a CLI at work is asked less often. */
const STEPS_PER_CHECK = 20;
const INTERRUPT_GRACE_MS = 5000;

export const INTERRUPTED: TurnEnding = { kind: "interrupted" };

type Request = Extract<Sighting, { kind: "request" }>;

/**
 * One prompt of awf's, from the wait for the CLI to be free until it has stopped working on it.
 * Whatever the CLI does before it hears that prompt belongs to a person's turn.
 */
export class PaneTurn {
  readonly #cli: PaneCli;
  readonly #holdUp: HoldUp;
  readonly #onPrompt: () => void;
  readonly #events = new Readable({ objectMode: true, read() {} });
  readonly #requests = new Map<string, Request>();
  /** What has been pasted and is not yet in the conversation, without its white space. */
  readonly #unheard = new Set<{ readonly text: string }>();
  #phase: "waiting" | "submitted" | "working" = "waiting";
  /**
   * Until the prompt is heard: the progress of a person who got in first, or else of the prompt
   * itself, as one of the user's own hooks has reworded it.
   */
  #doubtful: TurnEvent[] | undefined;
  /** Stands if the CLI comes to rest without hearing the rest. */
  #lastEnding: TurnEnding | undefined;
  /** The model has stopped, and the turn stays open for its work in the background. */
  #resting = false;
  #stopping: TurnEnding | undefined;
  #ending: TurnEnding | undefined;
  #typing: Promise<unknown> = Promise.resolve();

  constructor(cli: PaneCli, holdUp: HoldUp, onPrompt: () => void) {
    this.#onPrompt = onPrompt;
    this.#cli = cli;
    this.#holdUp = holdUp;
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
    else (this.#doubtful ?? this.#events).push(sighting);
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

  /** The first ending stands. Work that was complete when it was interrupted still counts. */
  end(ending: TurnEnding): void {
    if (this.#ending) return;
    this.#ending = ending.kind === "completed" ? ending : (this.#stopping ?? ending);
    for (const request of this.#requests.values()) request.pass();
    this.#requests.clear();
    for (const event of this.#doubtful ?? []) this.#events.push(event);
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
    if (this.#crossOff(text)) this.#doubtful = undefined;
    this.#phase = "working";
    this.#lastEnding = undefined;
    this.#resting = false;
  }

  /** Refused words that only steer the turn leave it to end as it would have. */
  #refuse(text: string, reason: string): void {
    if (!this.#crossOff(text)) return;
    if (this.#doubtful) this.end({ kind: "blocked", reason });
    else if (this.#lastEnding) this.#settle(this.#lastEnding);
  }

  /** Whether `text` holds something that awf pasted, which is then no longer waited for. */
  #crossOff(text: string): boolean {
    const seen = squeezed(text);
    const ours = [...this.#unheard].find((entry) => seen.includes(entry.text));
    return ours !== undefined && this.#unheard.delete(ours);
  }

  /** What was submitted too late for one run of the CLI's gets another, in the same turn. */
  #settle(ending: TurnEnding): void {
    const moreToCome = this.#doubtful || (ending.kind === "completed" && this.#unheard.size > 0);
    this.#resting = !this.#doubtful && ending.kind === "completed" && this.#awaitsBackground();
    if (this.#resting) this.#lastEnding = ending;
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
      if (state === "busy") this.#holdUp.clear();
      else if (await this.#holdUp.persists()) this.end(this.#holdUp.blocked(waitsForPerson));
      await sleep(STEP_MS * Math.min(steps, 8));
    }
    this.#holdUp.clear();

    for (let steps = 1; this.#goesOn; steps++) {
      await sleep(STEP_MS);
      if (steps % STEPS_PER_CHECK !== 0) continue;
      if (this.#resting && this.#lastEnding && this.#goesOn) this.#settle(this.#lastEnding);
      const state = await cli.state();
      if (state === "idle" && this.#unheard.size > 0 && (await cli.holdsUnsent?.())) {
        await cli.pane.press("Enter");
      }
      const atWork = state === "busy" || (state === "idle" && this.#resting);
      if (atWork || this.#requests.size > 0) this.#holdUp.clear();
      else if (!(await this.#holdUp.persists())) continue;
      else if (state === "dialog") this.end(this.#holdUp.blocked(waitsForPerson));
      else if (this.#lastEnding) this.end(this.#lastEnding);
      else this.end(this.#holdUp.blocked(`${cli.name} did not take up its prompt`));
    }
    this.#holdUp.clear();
    if (!this.#ending && this.#phase !== "waiting") await this.#interrupt();
    this.end(INTERRUPTED);
  }

  /** Escape is pressed once, and only at work: at rest it means something else. */
  async #interrupt(): Promise<void> {
    const deadline = performance.now() + INTERRUPT_GRACE_MS;
    let pressed = false;
    while (!this.#ending && performance.now() < deadline) {
      if (!pressed && this.#phase === "working" && !this.#resting)
        pressed = await this.#cli.pane.press("Escape");
      await sleep(STEP_MS);
    }
    if (!this.#ending) await this.#cli.pane.end();
  }

  /** One at a time, or two pastes would make one message. */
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
      const entry = { text: squeezed(text) };
      this.#unheard.add(entry);
      if (this.#phase === "waiting") {
        [this.#phase, this.#doubtful] = ["submitted", []];
        this.#onPrompt();
      }
      // Enter would otherwise accept a completion of the last word, or only end the line.
      const ended = /(\\|[@$#/:]\S*)$/.test(text) ? `${text} ` : text;
      const after = this.#cli.afterPaste?.(text);
      const pasted =
        (await pane.paste(ended)) && (after === undefined || (await pane.paste(after)));
      if (pasted && (await pane.press("Enter"))) return true;
      this.#unheard.delete(entry);
      return false;
    });
    this.#typing = submitted.catch(() => {});
    return submitted;
  }
}

/** A terminal interface may change white space, and how characters are composed. */
function squeezed(text: string): string {
  return text.normalize().replace(/[\s\p{Cf}]/gu, "");
}
