// The terminal and the web page share this file, so it may import nothing from Node.
import { totalTokens, type Usage } from "@awf/core";
import { formatCost, formatTokens, hasUsage, isSameAnswer, knownCost } from "@awf/core/internal";

export { formatDuration } from "@awf/core";
export { formatCost, formatTokens, hasUsage, isSameAnswer };

export function usageText(usage: Usage): string {
  if (!hasUsage(usage)) return "0 tokens";
  const cost = formatCost(usage);
  if (totalTokens(usage) === 0 && cost === undefined) return "tokens and cost unknown";
  return `${formatTokens(usage, withCommas)} tokens, ${cost ?? "cost unknown"}`;
}

export function diffText(size: Record<"files" | "insertions" | "deletions", number>): string {
  const { files, insertions, deletions } = size;
  if (files === 0) return "no change";
  return `${files} ${files === 1 ? "file" : "files"} +${insertions} -${deletions}`;
}

/** The diff and the cost that rest on an assumption. */
export function restingText(resting: {
  readonly usage: Usage;
  readonly diff?: Parameters<typeof diffText>[0];
}): string {
  const { usage, diff } = resting;
  return diff ? `${diffText(diff)}, ${usageText(usage)}` : usageText(usage);
}

/** Sorts the most expensive first: by known cost, and then by tokens. */
export function dearestFirst<Row extends { readonly usage: Usage }>(rows: readonly Row[]): Row[] {
  return [...rows].sort(
    ({ usage: a }, { usage: b }) => knownCost(b) - knownCost(a) || totalTokens(b) - totalTokens(a),
  );
}

function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
