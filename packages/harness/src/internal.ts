// For awf's own packages. Anything here may change or go in any release.

export { backgroundWaitMs } from "./background-wait.ts";
export { Capture } from "./commands/capture.ts";
export { type CommandEnd, CommandOwner } from "./commands/command-owner.ts";
export type { Invocation } from "./commands/start-process.ts";
export { withoutMcpSecrets } from "./mcp-secrets.ts";
export { shellQuote } from "./processes/shell-quote.ts";
export { ownStepChildren } from "./processes/step-children.ts";
export { sweepOwnChildren } from "./processes/sweep.ts";
