import type * as acp from "@agentclientprotocol/sdk/unstable";
import { findExecutable, type SessionOptions } from "@awf/harness";
import { refusal } from "./refusal.ts";

/**
 * The servers, secrets included, travel on the agent's standard input, so no transcript or `ps`
 * shows them.
 */
export function mcpServersFor(
  agent: string,
  can: acp.AgentCapabilities,
  { mcp = {}, env }: SessionOptions,
): Promise<acp.McpServer[]> {
  return Promise.all(
    Object.entries(mcp).map(async ([name, server]): Promise<acp.McpServer> => {
      if ("url" in server) {
        if (!can.mcpCapabilities?.http) {
          throw refusal(
            `${agent} cannot reach MCP servers over HTTP. Give ${name} a \`command\` in place of its \`url\`, or choose another runtime.`,
          );
        }
        return { type: "http", name, url: server.url, headers: pairs(server.headers) };
      }
      // ACP takes only an absolute path, and an agent may silently go on without a missing server.
      const command = await findExecutable(server.command, { ...env, ...server.env });
      if (command === undefined) {
        throw refusal(
          `The MCP server ${name} cannot start: ${server.command} was not found. Install it, or correct \`command\`.`,
        );
      }
      return { name, command, args: [...(server.args ?? [])], env: pairs(server.env) };
    }),
  );
}

/** The server of a tool that is named `mcp__server__tool`. */
export function serverOf(tool: string): string | undefined {
  return /^mcp__(.+?)__./.exec(tool)?.[1];
}

function pairs(values: Readonly<Record<string, string>> = {}): { name: string; value: string }[] {
  return Object.entries(values).map(([name, value]) => ({ name, value }));
}
