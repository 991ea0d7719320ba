export interface Usage {
  /** Every token the model read, the cached ones included. */
  readonly inputTokens: number;
  readonly cachedInputTokens: number;
  readonly outputTokens: number;
  /** Absent when unknown: the harness reports no cost for some or all of these tokens. */
  readonly costUsd?: number;
}

export const NO_USAGE: Usage = { inputTokens: 0, cachedInputTokens: 0, outputTokens: 0 };

export function totalTokens(usage: Usage): number {
  return usage.inputTokens + usage.outputTokens;
}

/** A sum has a cost only if every part that used tokens has one. */
export function addUsage(a: Usage, b: Usage): Usage {
  const priced = [a, b].filter((part) => part.costUsd !== undefined);
  const unpriced = [a, b].some((part) => part.costUsd === undefined && totalTokens(part) > 0);
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    cachedInputTokens: a.cachedInputTokens + b.cachedInputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    ...(priced.length > 0 && !unpriced && { costUsd: (a.costUsd ?? 0) + (b.costUsd ?? 0) }),
  };
}
