import type { Environment } from "../contract.ts";
import { isStepVariable } from "./marks.ts";

/**
 * Variables that a coding CLI sets for the commands that it runs. When that command is awf, they
 * would make awf's agents refuse to start, or pose as part of the caller's session. They are listed
 * by name because logins and settings share their prefixes.
 */
const CALLER_MARKERS = new Set([
  "AI_AGENT",
  "CLAUDECODE",
  "CLAUDE_CODE_CHILD_NOTES_DIR",
  "CLAUDE_CODE_CHILD_SESSION",
  "CLAUDE_CODE_ENTRYPOINT",
  "CLAUDE_CODE_EXECPATH",
  "CLAUDE_CODE_MESSAGING_SOCKET",
  "CLAUDE_CODE_MESSAGING_TOKEN",
  "CLAUDE_CODE_PERSONS_COREDUMP_FILTER",
  "CLAUDE_CODE_SESSION_ATTENDED",
  "CLAUDE_CODE_SESSION_ID",
  "CLAUDE_CODE_SSE_PORT",
  "CLAUDE_CODE_STARTER_READS_FOLDER_SETTINGS",
  "CLAUDE_EFFORT",
  "CLAUDE_PID",
  "CODEX_CI",
  "CODEX_INTERNAL_ORIGINATOR_OVERRIDE",
  "CODEX_SANDBOX",
  "CODEX_SANDBOX_NETWORK_DISABLED",
  "CODEX_SESSION_ID",
  "CODEX_THREAD_ID",
  "CURSOR_AGENT",
  "PI_CODING_AGENT",
]);

export function withoutCallerMarkers(env: Environment): Environment {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !CALLER_MARKERS.has(name) && !isStepVariable(name)),
  );
}
