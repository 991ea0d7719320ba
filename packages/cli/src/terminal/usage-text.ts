import { totalTokens, type Usage } from "@awf/core";
import { formatCost, formatTokens, hasUsage } from "@awf/core/internal";

export function usageText(usage: Usage): string {
  if (!hasUsage(usage)) return "0 tokens";
  const cost = formatCost(usage);
  if (totalTokens(usage) === 0 && cost === undefined) return "tokens and cost unknown";
  return `${formatTokens(usage, withCommas)} tokens, ${cost ?? "cost unknown"}`;
}

function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
