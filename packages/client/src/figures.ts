// The terminal and the web page share this file, so it may import nothing from Node.
import { formatDuration, totalTokens, type Usage } from "@awf/core";
import { formatCost, formatTokens, hasUsage, isSameAnswer } from "@awf/core/internal";

export { formatCost, formatDuration, formatTokens, hasUsage, isSameAnswer };

/** Such as `1 run` or `2 runs`. */
export function counted(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function failedItemsText(failed: number, all: number): string {
  return `${failed} of ${counted(all, "item")} failed`;
}

export function usageText(usage: Usage): string {
  if (!hasUsage(usage)) return "0 tokens";
  const cost = formatCost(usage);
  if (totalTokens(usage) === 0 && cost === undefined) return "tokens and cost unknown";
  return `${formatTokens(usage, withCommas)} tokens, ${cost ?? "cost unknown"}`;
}

/** The cost, or the tokens where the harness reports no cost. `undefined` if nothing was used. */
export function costOrTokens(
  usage: Usage,
  formatCount: (count: number) => string,
): string | undefined {
  if (!hasUsage(usage)) return undefined;
  return formatCost(usage) ?? `${formatTokens(usage, formatCount)} tokens`;
}

/** The time so far, in whole seconds, so that the text changes only once a second. */
export function elapsed(ms: number): string {
  return ms < 1000 ? "0s" : formatDuration(ms);
}

export function diffText(size: Record<"files" | "insertions" | "deletions", number>): string {
  const { files, insertions, deletions } = size;
  if (files === 0) return "no change";
  return `${counted(files, "file")} +${insertions} -${deletions}`;
}

/** The diff and the cost that rest on an assumption. */
export function diffAndCostText(resting: {
  readonly usage: Usage;
  readonly diff?: Parameters<typeof diffText>[0];
}): string {
  const { usage, diff } = resting;
  return diff ? `${diffText(diff)}, ${usageText(usage)}` : usageText(usage);
}

function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
