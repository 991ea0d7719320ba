import {
  addUsage,
  asNumber,
  asObject,
  type Json,
  type JsonObject,
  NO_USAGE,
  type Usage,
} from "@awf/harness";

/** claude's running totals for a session. They carry over into a resumed process. */
export type Totals = { readonly tokens: number; readonly costUsd: number };

export const NO_TOTALS: Totals = { tokens: 0, costUsd: 0 };

export function totalsOf(result: JsonObject): Totals {
  return {
    tokens: tokensOf(sumOfModels(result.modelUsage)),
    costUsd: count(result.total_cost_usd),
  };
}

/** What was spent between the previous result, when the totals were `before`, and this one. */
export function resultUsage(result: JsonObject, before: Totals): Usage {
  if (result.model_usage_since_last_result) {
    return sumOfModels(result.model_usage_since_last_result);
  }
  // Older versions give cost only as a running total. A new process resets that total, or takes it
  // from the last clean exit. The turn is then charged its share by tokens.
  const usage = apiUsage(result.usage);
  const now = totalsOf(result);
  const continued = now.tokens >= before.tokens + tokensOf(usage);
  const share = tokensOf(usage) / Math.max(now.tokens, tokensOf(usage), 1);
  const costUsd = continued ? Math.max(now.costUsd - before.costUsd, 0) : now.costUsd * share;
  return { ...usage, costUsd };
}

/** Reads the Messages API's `usage`, in which `input_tokens` leaves out all caching. */
export function apiUsage(value: Json | undefined): Usage {
  const usage = asObject(value) ?? {};
  const cached = count(usage.cache_read_input_tokens);
  return {
    inputTokens: count(usage.input_tokens) + count(usage.cache_creation_input_tokens) + cached,
    cachedInputTokens: cached,
    outputTokens: count(usage.output_tokens),
  };
}

function sumOfModels(models: Json | undefined): Usage {
  return Object.values(asObject(models) ?? {})
    .map((model) => modelUsage(asObject(model) ?? {}))
    .reduce(addUsage, { ...NO_USAGE, costUsd: 0 });
}

function modelUsage(model: JsonObject): Usage {
  const cached = count(model.cacheReadInputTokens);
  return {
    inputTokens: count(model.inputTokens) + count(model.cacheCreationInputTokens) + cached,
    cachedInputTokens: cached,
    outputTokens: count(model.outputTokens),
    costUsd: asNumber(model.costUSD),
  };
}

function tokensOf(usage: Usage): number {
  return usage.inputTokens + usage.outputTokens;
}

function count(value: Json | undefined): number {
  return asNumber(value) ?? 0;
}
