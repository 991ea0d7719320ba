import { randomUUID } from "node:crypto";
import { realpath, writeFile } from "node:fs/promises";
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

/**
 * Gives the part of awf's extension that registers the agent's servers, in its own process alone.
 * Their secrets are in a file beside it, since pi may cache an extension's source.
 */
export async function prepareMcp(options: SessionOptions): Promise<string> {
  const servers = Object.entries(options.mcp ?? {}).map(([name, it]) => [name, configOf(it)]);
  if (servers.length === 0) return "";
  await checkNames(options);
  const file = join(options.scratch, `mcp-${randomUUID()}.json`);
  await writeFile(file, JSON.stringify(servers), { flag: "wx", mode: 0o600 });
  return `
  for (const [name, config] of JSON.parse(fs.readFileSync(${JSON.stringify(file)}, "utf8"))) {
    pi.registerMcpServer(name, config);
  }`;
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
async function checkNames({ mcp = {}, cwd, env }: SessionOptions): Promise<void> {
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
