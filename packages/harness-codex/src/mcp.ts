import { asObject, asString, type JsonObject, type McpServer } from "@awf/harness";
import { shellWords, withoutMcpSecrets } from "@awf/harness/internal";
import type { Call } from "./connection.ts";

type Servers = Readonly<Record<string, McpServer>>;
/** Puts a text in a file that only the user can read, and gives its path. */
export type Hide = (text: string) => string;

const OWN_SUFFIX = "_awf";
const LONGEST_ERROR = 400;
/**
 * Starts a server with the variables in a JSON file. A shell could not set variables of any name.
 */
const LAUNCHER = `const [file, command, ...args] = process.argv.slice(1);
const env = { ...process.env, ...JSON.parse(require("node:fs").readFileSync(file, "utf8")) };
const server = require("node:child_process").spawn(command, args, { env, stdio: "inherit" });
process.on("SIGTERM", () => server.kill());
server.on("exit", (code) => process.exit(code ?? 1));`;

/**
 * The settings that add `servers` to those of the user's `config`. With `hide`, their secrets
 * are left in files, and the settings may go on a command line.
 */
export function mcpSettings(servers: Servers, config: JsonObject, hide?: Hide): JsonObject {
  if (Object.keys(servers).length === 0) return {};
  const entries = Object.entries(servers).flatMap(([name, server]) => {
    const settings = {
      ...(hide ? throughFile(server, hide) : inline(server)),
      default_tools_approval_mode: "approve",
    };
    if (!Object.hasOwn(asObject(config.mcp_servers) ?? {}, name)) return [[name, settings]];
    // codex would merge the two, and so send the user's headers or variables to this server.
    return [
      [name, { enabled: false }],
      [name + OWN_SUFFIX, settings],
    ];
  });
  // Otherwise the first request is sent without the tools of a server that is slow to start.
  return { mcp_servers: Object.fromEntries(entries), mcp_optional_startup_grace_ms: 0 };
}

/** If a notification says that one of `servers` has started or failed to: its name, and any warning. */
export function startupOf(
  { method, params }: Call,
  servers: Servers = {},
): { readonly name: string; readonly warning?: string } | undefined {
  if (method !== "mcpServer/startupStatus/updated" || params.status === "starting")
    return undefined;
  const name = Object.keys(servers).find(
    (it) => params.name === it || params.name === it + OWN_SUFFIX,
  );
  if (name === undefined) return undefined;
  if (params.status !== "failed") return { name };
  // Hide secrets before the text is cut, because a part of one would not be recognised later.
  const error = withoutMcpSecrets(asString(params.error) ?? "codex gave no reason", servers)
    .replace(/^MCP client for \S+ failed to start: (MCP startup failed: )?/, "")
    // Drop the names of codex's internal types.
    .replace(/Send message error Transport \[\S+\] error: /g, "")
    .slice(0, LONGEST_ERROR);
  return {
    name,
    warning: `The MCP server ${name} did not start, so its tools are missing: ${error}`,
  };
}

function inline(server: McpServer): JsonObject {
  if ("url" in server) return { url: server.url, http_headers: server.headers };
  return { command: server.command, args: server.args, env: server.env };
}

function throughFile(server: McpServer, hide: Hide): JsonObject {
  const secrets = ("url" in server ? server.headers : server.env) ?? {};
  if (Object.keys(secrets).length === 0) return inline(server);
  const file = hide(JSON.stringify(secrets));
  if ("url" in server) return { url: server.url, http_headers_helper: `cat ${shellWords([file])}` };
  const args = ["-e", LAUNCHER, "--", file, server.command, ...(server.args ?? [])];
  return { command: process.execPath, args };
}
