import type { Pane, TurnEnding } from "../contract.ts";

const PATIENCE_MS = 15_000;
/** For a screen that is blank, or that keeps changing. */
const LONGEST_MS = 120_000;
const GLANCE_MS = 500;
const LINES_SHOWN = 12;

/**
 * Tells a CLI that waits for a person from one that is only slow. Its hooks and files say that it
 * is not getting on; the screen says only whether it has come to rest, and what to show the person.
 */
export class HoldUp {
  readonly #pane: Pane;
  #since: number | undefined;
  #screen = "";
  #changedAt = 0;
  #glancedAt = Number.NEGATIVE_INFINITY;

  constructor(pane: Pane) {
    this.#pane = pane;
  }

  clear(): void {
    this.#since = undefined;
    this.#glancedAt = Number.NEGATIVE_INFINITY;
  }

  /** Notes that the CLI is not getting on, and says whether that has lasted too long. */
  async persists(): Promise<boolean> {
    const now = performance.now();
    if (this.#since === undefined) [this.#since, this.#changedAt] = [now, now];
    if (now - this.#glancedAt < GLANCE_MS) return false;
    this.#glancedAt = now;
    const screen = await this.#pane.screen();
    if (screen !== this.#screen || screen === "") this.#changedAt = now;
    this.#screen = screen;
    return now - this.#changedAt >= PATIENCE_MS || now - (this.#since ?? now) >= LONGEST_MS;
  }

  blocked(what: string): TurnEnding {
    const lines = this.#screen.split("\n").filter((line) => /[\p{L}\p{N}]/u.test(line));
    const shown = lines.slice(-LINES_SHOWN).map((line) => `\n  ${line.trim()}`);
    const screen = shown.length > 0 ? `\nIts screen ends:${shown.join("")}` : "";
    return { kind: "blocked", reason: `${what}. Open it with: ${this.#pane.attach}${screen}` };
  }
}
