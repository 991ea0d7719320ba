import { asObject, type JsonObject, type Permissions, type SessionOptions } from "@awf/harness";
import { mcpRules } from "./mcp.ts";
import { QUESTION_TOOL } from "./protocol/tool-requests.ts";

const WEB_TOOLS = ["WebFetch", "WebSearch"];
const DISALLOWED = [
  // Leaving plan mode takes an approval, so an agent that entered it could never edit again.
  "EnterPlanMode",
  // These wake the model after its turn, when awf may have ended the process, and refuses `wfa`
  // calls.
  "ScheduleWakeup",
  "CronCreate",
  "CronDelete",
  "CronList",
];

const ASK = { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "ask" } };
/** Monitor either runs a command or opens a WebSocket. No permission rule tells the two apart. */
const ASK_BEFORE_WEBSOCKET = {
  PreToolUse: [
    {
      matcher: "Monitor",
      hooks: [
        { type: "command", command: `grep -q '"ws":{' && echo '${JSON.stringify(ASK)}'; true` },
      ],
    },
  ],
};

/** Flags that let the agent edit its folders and run commands. claude asks about anything more. */
export function permissionFlags(
  options: SessionOptions,
  readable: readonly string[],
  otherSettings: JsonObject = {},
): string[] {
  const { permissions } = options;
  const workspace = permissions.level === "workspace" ? permissions : undefined;
  const writable = workspace?.write ?? [];
  const allow = [
    ...(workspace?.network ? WEB_TOOLS : []),
    ...mcpRules(options),
    ...[...readable, ...(workspace?.read ?? []), ...writable].flatMap((path) =>
      pathRules("Read", path),
    ),
    ...writable.flatMap((path) => pathRules("Edit", path)),
  ];
  const hooks = {
    ...asObject(otherSettings.hooks),
    ...(workspace?.network === false && ASK_BEFORE_WEBSOCKET),
  };
  // As JSON, since `--allowedTools` takes a comma or a space for the end of a rule.
  const settings = { ...otherSettings, hooks, permissions: { allow } };
  return [
    "--permission-mode=acceptEdits",
    "--allowedTools=Bash,Monitor",
    `--disallowedTools=${DISALLOWED.join(",")}`,
    `--settings=${JSON.stringify(settings)}`,
  ];
}

/**
 * Whether `permissions` allow this request without asking. "full" is granted here too, one request
 * at a time, because root cannot use claude's `bypassPermissions` mode.
 */
export function grants(permissions: Permissions, request: JsonObject): boolean {
  if (request.tool_name === QUESTION_TOOL) return false;
  if (permissions.level === "full") return true;
  if (permissions.allow?.some((tool) => tool === request.tool_name)) return true;
  // This is how claude's sandbox, where the user has it on, asks about a command's connection.
  return permissions.network && request.tool_name === "SandboxNetworkAccess";
}

/**
 * Rules that allow `tool` on a file, or on a folder and its content, even if the path does not
 * exist yet.
 */
function pathRules(tool: "Read" | "Edit", path: string): string[] {
  // A gitignore pattern, in which `//` is the root of the file system.
  const pattern = `/${path.replace(/[\\*?[\]]/g, "\\$&")}`;
  return [`${tool}(${pattern})`, `${tool}(${pattern}/**)`];
}
