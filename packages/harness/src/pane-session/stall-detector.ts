import type { Pane, TurnEnding } from "../contract.ts";

const UNCHANGED_SCREEN_MS = 15_000;
/** The limit for a screen that is blank, or that keeps changing. */
const LONGEST_MS = 120_000;
const SCREEN_POLL_MS = 500;
const LINES_SHOWN = 12;

/**
 * Tells a CLI that waits for a person from one that is only slow. The caller learns from hooks and
 * files that the CLI makes no progress. The screen is used only to see whether it has stopped
 * changing, and to quote it to the person.
 */
export class StallDetector {
  readonly #pane: Pane;
  #since: number | undefined;
  #screen = "";
  #changedAt = 0;
  #polledAt = Number.NEGATIVE_INFINITY;

  constructor(pane: Pane) {
    this.#pane = pane;
  }

  clear(): void {
    this.#since = undefined;
    this.#polledAt = Number.NEGATIVE_INFINITY;
  }

  /** Call while the CLI makes no progress. Returns whether that has lasted too long. */
  async hasLastedTooLong(): Promise<boolean> {
    const now = performance.now();
    if (this.#since === undefined) [this.#since, this.#changedAt] = [now, now];
    if (now - this.#polledAt < SCREEN_POLL_MS) return false;
    this.#polledAt = now;
    const screen = await this.#pane.screen();
    if (screen !== this.#screen || screen === "") this.#changedAt = now;
    this.#screen = screen;
    return now - this.#changedAt >= UNCHANGED_SCREEN_MS || now - (this.#since ?? now) >= LONGEST_MS;
  }

  blocked(what: string): TurnEnding {
    const lines = this.#screen.split("\n").filter((line) => /[\p{L}\p{N}]/u.test(line));
    const shown = lines.slice(-LINES_SHOWN).map((line) => `\n  ${line.trim()}`);
    const screen = shown.length > 0 ? `\nIts screen ends:${shown.join("")}` : "";
    return { kind: "blocked", reason: `${what}. Open it with: ${this.#pane.attach}${screen}` };
  }
}
