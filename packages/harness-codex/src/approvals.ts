import {
  asArray,
  asObject,
  asString,
  type Json,
  type JsonObject,
  type Permissions,
} from "@awf/harness";
import { stableJson } from "@awf/harness/internal";
import type { Call } from "./connection.ts";

/** A request to go beyond the sandbox, with the two responses to it. */
export interface Approval {
  readonly tool: string;
  /** Leaves out the model's justification, whose wording changes each time. */
  readonly text: string;
  readonly allowed: JsonObject;
  readonly refused: JsonObject;
}

export const ELICITATION = "mcpServer/elicitation/request";
export const ELICITATION_REFUSED: JsonObject = { action: "decline", content: null, _meta: null };

const DECISIONS = { allowed: { decision: "accept" }, refused: { decision: "decline" } };

/** For a patch, `changes` come from the request's item, because the request does not hold them. */
export function approvalOf({ method, params }: Call, changes?: Json): Approval | undefined {
  switch (method) {
    case "item/commandExecution/requestApproval":
      return { tool: "shell", text: commandText(params), ...DECISIONS };
    case "item/fileChange/requestApproval": {
      const parts = [...asArray(changes).map(changeText), detail("write under", params.grantRoot)];
      return { tool: "apply_patch", text: lines(parts), ...DECISIONS };
    }
    case "item/permissions/requestApproval":
      return {
        tool: "request_permissions",
        text: stableJson(params.permissions),
        allowed: { permissions: params.permissions, scope: "turn" },
        refused: { permissions: {}, scope: "turn" },
      };
    case ELICITATION:
      return mcpApproval(params);
    default:
      return undefined;
  }
}

/** An MCP server's name stands for all of its tools, which a pane names `mcp__<server>__<tool>`. */
export function isAllowed(tool: string, permissions: Permissions): boolean {
  if (permissions.level === "full") return true;
  const isServerOfTool = (name: string) => tool.startsWith(`mcp__${name.replace(/\W/g, "_")}__`);
  return (permissions.allow ?? []).some((name) => name === tool || isServerOfTool(name));
}

function commandText(params: JsonObject): string {
  return lines([
    asString(params.command),
    detail("in", params.cwd),
    detail("as", params.kind === "command" ? undefined : params.kind),
    detail("with", params.additionalPermissions),
    detail("reaching", params.networkApprovalContext),
  ]);
}

function changeText(change: Json): string {
  const { path, kind, diff } = asObject(change) ?? {};
  const { type, move_path } = asObject(kind) ?? {};
  return lines([`${type} ${path}`, detail("move to", move_path), asString(diff)]);
}

/** codex asks about a call of an MCP tool in the same way as a server asks for a form. */
function mcpApproval({ serverName, message, _meta }: JsonObject): Approval | undefined {
  const meta = asObject(_meta);
  if (meta?.codex_approval_kind !== "mcp_tool_call") return undefined;
  return {
    tool: String(serverName),
    text: lines([asString(message), detail("with", meta.tool_params)]),
    allowed: { action: "accept", content: {}, _meta: null },
    refused: ELICITATION_REFUSED,
  };
}

function detail(label: string, value: Json | undefined): string | undefined {
  return value ? `(${label} ${asString(value) ?? stableJson(value)})` : undefined;
}

function lines(parts: readonly (string | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}
