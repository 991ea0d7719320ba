import { formatDuration, parseDuration } from "@awf/core";

const DEFAULT = "30s";

/** How long a wake may take to start its attempt. `env` is the run's. */
export function loadLimitMs(env: NodeJS.ProcessEnv = {}): number {
  const given = process.env.AWF_LOAD_TIMEOUT || env.AWF_LOAD_TIMEOUT || DEFAULT;
  return parseDuration(given, "AWF_LOAD_TIMEOUT:");
}

/** Why a wake's process started no attempt. `account` says how it ended, after `tookMs`. */
export function whyNotLoaded(account: string, tookMs: number, limitMs: number): string {
  return tookMs < limitMs
    ? `The workflow or the configuration did not load: ${account}`
    : `The workflow or the configuration did not finish loading in ${formatDuration(limitMs)}, so its process was ended. Move slow work into the workflow's run function, or raise AWF_LOAD_TIMEOUT.`;
}
