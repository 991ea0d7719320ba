export {
  type ClaudeHomeOptions,
  type CodexHomeOptions,
  prepareClaudeHome,
  prepareCodexHome,
} from "./homes.ts";
export { type PiHomeOptions, preparePiHome, WHY_PI_CANNOT_RUN } from "./pi-home.ts";
export {
  callTool,
  cutOff,
  type HttpErrorOptions,
  hang,
  httpError,
  type Message,
  type ModelRequest,
  type Reply,
  resetConnection,
  type Script,
  say,
  shell,
  streamError,
  USAGE_PER_REPLY,
} from "./script.ts";
export { type ScriptedModel, startScriptedModel } from "./server.ts";
