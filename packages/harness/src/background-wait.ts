import { messageOf, parseDuration } from "@awf/core";
import type { SessionOptions } from "./contract.ts";

const DEFAULT_MS = 30 * 60_000;

/** How long a turn stays open for a background command. A dev server, for one, never exits. */
export function backgroundWaitMs({ env, warn }: Pick<SessionOptions, "env" | "warn">): number {
  if (!env.AWF_BACKGROUND_WAIT) return DEFAULT_MS;
  try {
    return parseDuration(env.AWF_BACKGROUND_WAIT, "AWF_BACKGROUND_WAIT");
  } catch (error) {
    warn?.(`${messageOf(error)} Meanwhile it counts as 30m.`);
    return DEFAULT_MS;
  }
}

/** Limits how long a session waits for each background command, over all of its turns. */
export class CommandWaits {
  readonly #options: Pick<SessionOptions, "env" | "warn">;
  readonly #limitMs: number;
  readonly #awaitedSince = new Map<string, number>();

  constructor(options: Pick<SessionOptions, "env" | "warn">) {
    this.#options = options;
    this.#limitMs = backgroundWaitMs(options);
  }

  /** Whether any of these commands has time left. A command's time starts when it is first listed. */
  hasTimeLeft(ids: Iterable<string>): boolean {
    const now = performance.now();
    let hasTime = false;
    for (const id of ids) {
      const since = this.#awaitedSince.get(id) ?? now;
      this.#awaitedSince.set(id, since);
      hasTime ||= now - since < this.#limitMs;
    }
    return hasTime;
  }

  /** Call when a command exits, if another may get its id. */
  forget(id: string): void {
    this.#awaitedSince.delete(id);
  }

  warnOfGivingUp(command: string): void {
    this.#options.warn?.(
      `awf stopped waiting for ${command}. Set AWF_BACKGROUND_WAIT to wait longer.`,
    );
  }
}
