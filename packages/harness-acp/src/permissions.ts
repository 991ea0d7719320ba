import { isAbsolute, sep } from "node:path";
import type * as acp from "@agentclientprotocol/sdk/unstable";
import { asObject, asString, type SessionOptions } from "@awf/harness";
import { leadsInto } from "@awf/harness/internal";
import type { Call } from "./activity.ts";
import { serverOf } from "./mcp.ts";

/** Whether the agent's `permissions` already cover a call, so that nobody need be asked. */
export function isCovered(
  call: Call,
  { permissions, cwd, channel, skills, mcp = {} }: SessionOptions,
): boolean {
  if (permissions.level === "full" || permissions.allow?.includes(call.tool)) return true;
  const server = serverOf(call.tool);
  if (server !== undefined) return Object.hasOwn(mcp, server);

  const granted = [channel, ...permissions.write];
  const readable = [
    cwd,
    ...granted,
    ...(permissions.read ?? []),
    ...skills.map(({ path }) => path),
  ];
  const staysIn = (folders: readonly string[]) =>
    !!call.locations?.length && call.locations.every(({ path }) => isInside(path, folders));

  switch (call.kind) {
    case "fetch":
      return permissions.network;
    case "read":
    case "search":
      return staysIn(readable);
    case "edit":
    case "move":
    case "delete":
      return staysIn([cwd, ...granted]);
    case "other":
      return staysIn(call.firstKind === "read" || call.firstKind === "search" ? readable : granted);
    // A command's locations say where it starts, not what it will touch.
    default:
      return false;
  }
}

/**
 * Describes exactly what would be allowed. Leaves out the call's id, so a repeated call reads the
 * same.
 */
export function describeCall({ title, rawInput, locations, firstKind }: Call): string {
  const command = firstKind === "execute" ? asString(asObject(rawInput)?.command) : undefined;
  const what = command ?? [title, JSON.stringify(rawInput)].filter(Boolean).join(" ");
  const paths = (locations ?? []).map(({ path }) => path).filter((path) => !what.includes(path));
  return paths.length > 0 ? `${what} (in ${paths.join(", ")})` : what;
}

/** Never picks an "always" option, because awf must decide the next such call too. */
export function outcomeOf(
  { options }: acp.RequestPermissionRequest,
  kind: "allow_once" | "reject_once",
): acp.RequestPermissionOutcome {
  const option = options.find((offered) => offered.kind === kind);
  return option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" };
}

function isInside(path: string, folders: readonly string[]): boolean {
  return isAbsolute(path) && !path.split(sep).includes("..") && leadsInto(path, folders);
}
