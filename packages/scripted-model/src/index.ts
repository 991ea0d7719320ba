export { type CodexHomeOptions, prepareClaudeHome, prepareCodexHome } from "./homes.ts";
export {
  callTool,
  cutOff,
  type HttpErrorOptions,
  hang,
  httpError,
  type Message,
  type ModelRequest,
  type Reply,
  type Script,
  say,
  shell,
  USAGE_PER_REPLY,
} from "./script.ts";
export { type ScriptedModel, startScriptedModel } from "./server.ts";
