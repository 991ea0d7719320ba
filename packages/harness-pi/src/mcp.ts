import { realpath } from "node:fs/promises";
import { join } from "node:path";
import {
  asArray,
  asObject,
  HarnessError,
  type McpServer,
  readJsonFile,
  type SessionOptions,
} from "@awf/harness";
import { agentFolder } from "./agent-folder.ts";

/** The part of awf's extension that gives pi these servers, for its own process alone. */
export function mcpSource({ mcp = {} }: SessionOptions): string {
  return Object.entries(mcp)
    .map(([name, server]) => [name, configOf(server)].map((each) => JSON.stringify(each)))
    .map(([name, config]) => `\n  pi.registerMcpServer(${name}, ${config});`)
    .join("");
}

/** Without `direct`, the model would have to look for the tools from a script. */
function configOf(server: McpServer): object {
  const secrets =
    "url" in server ? { headers: literal(server.headers) } : { env: literal(server.env) };
  return { ...server, ...secrets, exposure: "direct" };
}

/** pi would expand `$NAME` in a value, and run a value that starts with `!`. */
function literal(values: Readonly<Record<string, string>> = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, value.replace(/^!|\$/g, "$$$&")]),
  );
}

/** pi would connect to the user's server of the same name instead, and say nothing. */
export async function checkMcpNames({ mcp = {}, cwd, env }: SessionOptions): Promise<void> {
  const folded = (name: string) => name.replaceAll("-", "_");
  for (const name of Object.keys(mcp)) {
    for (const file of [join(agentFolder(env), "mcp.json"), join(cwd, ".pi", "mcp.json")]) {
      const settings = readJsonFile(await realpath(file).catch(() => file));
      const taken = Object.keys(asObject(settings?.mcpServers) ?? {}).map(folded);
      if (!taken.includes(folded(name))) continue;
      const reason =
        `${file} also has an MCP server named "${name}", which pi would use instead of this ` +
        "agent's. Give the agent's server another name.";
      throw new HarnessError({ reason, retryable: false });
    }
  }
}

/** `commands` are those that pi has loaded. Its MCP support can be turned off, or replaced. */
export function checkMcpSupport(commands: unknown, { mcp = {} }: SessionOptions): void {
  if (Object.keys(mcp).length === 0) return;
  if (asArray(commands).some((command) => asObject(command)?.name === "mcp")) return;
  const reason =
    "pi cannot connect to this agent's MCP servers, because its MCP support is turned off. " +
    "Run `pi config`, and enable `mcp` under Built-in.";
  throw new HarnessError({ reason, retryable: false });
}
