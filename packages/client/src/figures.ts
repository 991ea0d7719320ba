// For the web page, which must write figures as the terminal does, and can load nothing of Node's.
export { formatDuration } from "@awf/core";
export { formatCost, formatTokens, hasUsage } from "@awf/core/internal";
