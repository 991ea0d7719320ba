/** The tokens that some work used, and their cost. */
export interface Usage {
  /** Every token the model read, the cached ones included. */
  readonly inputTokens: number;
  /** The part of `inputTokens` that came from the provider's cache. */
  readonly cachedInputTokens: number;
  /** The tokens that the model wrote. */
  readonly outputTokens: number;
  /** Absent when unknown: the harness reports no cost for some or all of these tokens. */
  readonly costUsd?: number;
  /** When `costUsd` is absent though some of these tokens have a cost: the sum of those costs. */
  readonly knownCostUsd?: number;
  /** How many turns died with their attempt's process. What they used is in none of these figures. */
  readonly unreportedTurns?: number;
}

export const NO_USAGE: Usage = { inputTokens: 0, cachedInputTokens: 0, outputTokens: 0 };

export function totalTokens(usage: Usage): number {
  return usage.inputTokens + usage.outputTokens;
}

/** The cost in dollars, as far as it is known. The true cost may be higher. */
export function knownCost(usage: Usage): number {
  return usage.costUsd ?? usage.knownCostUsd ?? 0;
}

/** A sum has `costUsd` only if every part that used tokens has it. */
export function addUsage(a: Usage, b: Usage): Usage {
  const priced = [a, b].some((part) => part.costUsd !== undefined);
  const unpriced = [a, b].some((part) => part.costUsd === undefined && totalTokens(part) > 0);
  const cost = knownCost(a) + knownCost(b);
  const unreportedTurns = (a.unreportedTurns ?? 0) + (b.unreportedTurns ?? 0);
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    cachedInputTokens: a.cachedInputTokens + b.cachedInputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    ...(priced && !unpriced ? { costUsd: cost } : cost > 0 && { knownCostUsd: cost }),
    ...(unreportedTurns > 0 && { unreportedTurns }),
  };
}

/** Whether there is any usage to show. */
export function hasUsage(usage: Usage): boolean {
  return totalTokens(usage) > 0 || knownCost(usage) > 0 || usage.unreportedTurns !== undefined;
}

/**
 * Such as `$1.25`, or `≥ $0.02` if a part is unknown. Undefined if no cost is known, which does not
 * mean free.
 */
export function formatCost(usage: Usage): string | undefined {
  const cost = knownCost(usage);
  const isExact = usage.costUsd !== undefined && !usage.unreportedTurns;
  if (!isExact && cost === 0) return undefined;
  const dollars = cost < 0.1 ? cost.toFixed(4).replace(/00?$/, "") : cost.toFixed(2);
  return `${isExact ? "" : "≥ "}$${dollars}`;
}

/** The token count, formatted by `spell`. `≥` comes first if some turns went uncounted. */
export function formatTokens(usage: Usage, spell: (count: number) => string): string {
  return `${usage.unreportedTurns ? "≥ " : ""}${spell(totalTokens(usage))}`;
}
