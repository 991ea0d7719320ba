export {
  addUsage,
  type Json,
  type JsonObject,
  NO_USAGE,
  type Question,
  type Usage,
} from "@awf/core";
export type * from "./contract.ts";
export { detectCli, findExecutable, requireCli } from "./detect.ts";
export { domainOf } from "./domain.ts";
export { type Elicitation, readElicitation } from "./elicitation.ts";
export { HarnessError, isHarnessError } from "./harness-error.ts";
export { asArray, asNumber, asObject, asString, parseJsonLine } from "./json.ts";
export { readLines } from "./lines.ts";
export { followLines } from "./pane-session/follow.ts";
export { type HookCall, type HookInbox, openHookInbox } from "./pane-session/hook-inbox.ts";
export type { PaneCli, PaneState, Sighting } from "./pane-session/pane-cli.ts";
export { readJsonFile } from "./pane-session/regular-file.ts";
export { openPaneSession } from "./pane-session/session.ts";
export {
  createPaneOwner,
  endPanesOf,
  type PaneOwner,
  type PaneOwnerOptions,
  type PaneStarterOptions,
} from "./panes/owner.ts";
export { pastable } from "./panes/pastable.ts";
export { type PaneAddress, submitTo } from "./panes/paste.ts";
export { attachCommand, listPanes, type PaneListing } from "./panes/server.ts";
export { findTmux, type TmuxServer } from "./panes/tmux.ts";
export {
  createProcessOwner,
  endProcessesOf,
  type ProcessOwner,
  type ProcessOwnerOptions,
  type SpawnerOptions,
} from "./processes/owner.ts";
export { type CommandOptions, type CommandResult, runCommand } from "./run-command.ts";
export { readSettings } from "./settings-file.ts";
