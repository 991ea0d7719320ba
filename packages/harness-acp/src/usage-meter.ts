import type * as acp from "@agentclientprotocol/sdk/unstable";
import { addUsage, NO_USAGE, type Usage } from "@awf/harness";

/**
 * Counts the usage of each turn. ACP gives tokens per prompt, but cost as a session's running
 * total.
 */
export class UsageMeter {
  /** The running total that earlier turns have been billed. */
  billedUsd: number;
  #totalUsd: number;
  #tokens: Usage = NO_USAGE;

  constructor(billedUsd: number) {
    this.billedUsd = billedUsd;
    this.#totalUsd = billedUsd;
  }

  addTokens(usage: acp.Usage): void {
    this.#tokens = addUsage(this.#tokens, tokensOf(usage));
  }

  setTotal({ amount, currency }: acp.Cost): void {
    if (currency === "USD") this.#totalUsd = amount;
  }

  /** What has been used since the last call. */
  take(): Usage {
    const [tokens, total] = [this.#tokens, this.#totalUsd];
    // A total that has fallen was reset by a new process.
    const costUsd = total < this.billedUsd ? total : total - this.billedUsd;
    this.#tokens = NO_USAGE;
    this.billedUsd = total;
    // A total that has not risen means a model with no price, not a free one.
    return costUsd > 0 ? { ...tokens, costUsd } : tokens;
  }
}

/**
 * Agents differ on whether input includes cached tokens, and output thinking tokens. The total
 * shows which.
 */
function tokensOf(usage: acp.Usage): Usage {
  const cachedInputTokens = usage.cachedReadTokens ?? 0;
  const cache = cachedInputTokens + (usage.cachedWriteTokens ?? 0);
  const thoughts = usage.thoughtTokens ?? 0;
  const apart = usage.totalTokens - usage.inputTokens - usage.outputTokens;
  const cacheIsInside = apart !== cache && (apart === 0 || apart === thoughts);
  const inputTokens = usage.inputTokens + (cacheIsInside ? 0 : cache);
  const outputTokens = Math.max(usage.outputTokens, usage.totalTokens - inputTokens);
  return { inputTokens, cachedInputTokens, outputTokens };
}
