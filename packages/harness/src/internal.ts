// For awf's own packages. Anything here may change or go in any release.

export { messageOf } from "@awf/core";
export { shellWords } from "@awf/core/internal";
export { leadsInto, namesIn, realPath } from "@awf/files/internal";
export { backgroundWaitMs } from "./background-wait.ts";
export { Capture } from "./commands/capture.ts";
export { type CommandEnd, CommandOwner } from "./commands/command-owner.ts";
export type { Invocation } from "./commands/start-process.ts";
export { stableJson } from "./json.ts";
export { hidingMcpSecrets, withoutMcpSecrets } from "./mcp-secrets.ts";
export { writePrivateFile } from "./private-file.ts";
export { endGracefully } from "./processes/end-gracefully.ts";
export { ownStepChildren } from "./processes/step-children.ts";
export { sweepOwnChildren } from "./processes/sweep.ts";
export { NOBODY_ANSWERED } from "./unanswered.ts";
export { usageBetween } from "./usage-between.ts";
