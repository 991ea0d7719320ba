// For awf's own packages. Anything here may change or go in any release.

export { messageOf } from "@awf/core";
export { shellWords } from "@awf/core/internal";
export { leadsInto, namesIn, realPath } from "@awf/files/internal";
export { CommandWaits } from "./background-wait.ts";
export { Capture } from "./commands/capture.ts";
export { type CommandEnd, CommandOwner } from "./commands/command-owner.ts";
export type { Invocation } from "./commands/start-process.ts";
export { stableJson, textOfContent } from "./json.ts";
export { hidingMcpSecrets, withoutMcpSecrets } from "./mcp-secrets.ts";
export { ASK_TIMEOUT_S } from "./pane-session/hook-inbox.ts";
export { writePrivateFile } from "./private-file.ts";
export { earlyExit } from "./processes/early-exit.ts";
export { endGracefully } from "./processes/end-gracefully.ts";
export { ownStepChildren } from "./processes/step-children.ts";
export { sweepOwnChildren } from "./processes/sweep.ts";
export { NOBODY_ANSWERED } from "./unanswered.ts";
export { usageBetween } from "./usage-between.ts";
