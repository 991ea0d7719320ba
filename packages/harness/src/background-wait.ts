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
