import type { Usage } from "@awf/core";

/**
 * The tokens spent between two running totals. A total can fall, as when a CLI was killed before it
 * saved the total. That counts as zero.
 */
export function usageBetween(before: Usage, after: Usage): Usage {
  return {
    inputTokens: Math.max(0, after.inputTokens - before.inputTokens),
    cachedInputTokens: Math.max(0, after.cachedInputTokens - before.cachedInputTokens),
    outputTokens: Math.max(0, after.outputTokens - before.outputTokens),
  };
}
