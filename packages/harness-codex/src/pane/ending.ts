import { setTimeout as sleep } from "node:timers/promises";
import type { Pane, Sighting } from "@awf/harness";
import { refusal } from "../user-hooks.ts";
import type { RolloutBackground } from "./background.ts";

const SCREEN_LOOKS = 40;
const LOOK_MS = 50;
const COMPLETED: Sighting = { kind: "ended", ending: { kind: "completed" } };

export interface EndingParts {
  readonly pane: Pane;
  readonly background: RolloutBackground;
  /** Whether the turn is to stay open for work in the background. */
  awaitsBackground(): boolean;
  /** Submits words as part of the turn under way. */
  steer(text: string): Promise<boolean>;
  onSignOfLife(): void;
}

/** Holds back codex's word that a turn has completed, for as long as that may not be the whole truth. */
export class HeldEnding {
  readonly #parts: EndingParts;
  /** Stands for the ending that is held. */
  #held: object | undefined;
  readonly #released: Sighting[] = [];

  constructor(parts: EndingParts) {
    this.#parts = parts;
  }

  get isHeld(): boolean {
    return this.#held !== undefined || this.#released.length > 0;
  }

  take(): Sighting[] {
    return this.#released.splice(0);
  }

  /** codex has begun another turn, whose ending will do instead. */
  drop(): void {
    this.#held = undefined;
  }

  interrupt(): void {
    this.#release(this.#held, { kind: "ended", ending: { kind: "interrupted" } });
  }

  async awaitBackground(): Promise<void> {
    const { background, awaitsBackground, steer, onSignOfLife } = this.#parts;
    const held = this.#hold();
    const text = await background.work.nextPrompt({
      commands: () => background.commands,
      goesOn: () => this.#held === held && awaitsBackground(),
      onSignOfLife,
    });
    if (text !== undefined) await steer(text);
    // The turn goes on for words that have been submitted and not yet heard.
    this.#release(held, COMPLETED);
  }

  /**
   * For a turn with nothing from the model. `unheard` is its prompt, unless that has entered the
   * conversation. The session file says nothing of hooks, so their reason comes from the screen.
   */
  async lookForRefusal(unheard: string | undefined): Promise<void> {
    const held = this.#hold();
    let shown: string | undefined;
    for (let looks = 0; looks < SCREEN_LOOKS && shown === undefined; looks++) {
      await sleep(LOOK_MS);
      shown = hookReasonOn(await this.#parts.pane.screen());
    }
    const reason = refusal("A hook", shown);
    if (unheard !== undefined) this.#released.push({ kind: "refused", text: unheard, reason });
    const stoppedLater = unheard === undefined && shown !== undefined;
    this.#release(
      held,
      stoppedLater ? { kind: "ended", ending: { kind: "blocked", reason } } : COMPLETED,
    );
  }

  #hold(): object {
    this.#held = {};
    return this.#held;
  }

  #release(held: object | undefined, sighting: Sighting): void {
    if (held === undefined || this.#held !== held) return;
    this.#held = undefined;
    this.#released.push(sighting);
  }
}

function hookReasonOn(screen: string): string | undefined {
  // Each prompt begins with this sign, and so does the line for typing the next.
  const lastTurn = screen.split(/^›/m).at(-2) ?? "";
  const lines = /^• (?:Blocked by hook|Hook stopped).*((?:\n +\S.*)*)/m.exec(lastTurn)?.[1];
  return lines?.replace(/^\s*└/, "").replace(/\s+/g, " ").trim();
}
